// What the explorer uses of Papa Parse, which the build publishes at this address.
declare const Papa: {
  parse(
    text: string,
    options: { delimiter: string; newline: string; fastMode?: boolean },
  ): { data: string[][]; errors: { row: number }[] };
};
export default Papa;
