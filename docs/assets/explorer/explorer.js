// The state of one explorer, and every change that a reader can make to it.
import { readAddress, writeAddress } from "./address.js";
import { clamp, extent, fit, snap } from "./axis.js";
import { LOSSES } from "./losses.js";
import { Panel } from "./panel.js";
import { Plot } from "./plot.js";
import { probe } from "./readout.js";
import { Scene } from "./scene.js";
import { checkProblem, isAllowed } from "./state.js";

/** @import { Problem } from "./state.js" */

export class Explorer {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.panel = new Panel(root);
    this.plot = new Plot(/** @type {SVGSVGElement} */ (root.querySelector("[data-part=plot]")));
    this.home = root.dataset.example ?? "";
    const { problem } = readAddress(this.home);
    this.scene = new Scene(problem, fit(problem.y));
    this.θ = this.#startingTheta();
    /** The index of the data point that keys and buttons act on. */
    this.chosen = problem.y.indexOf(Math.max(...problem.y));
    this.draw();
  }

  get address() {
    return writeAddress(this.scene.problem, this.θ);
  }

  /** @param {string} address */
  open(address) {
    const { problem, θ } = readAddress(address);
    this.#start(problem, θ);
  }

  /** @param {number[]} y */
  setData(y) {
    this.#start({ ...this.scene.problem, y });
  }

  /** @param {string} loss */
  setLoss(loss) {
    const { problem, risk, step } = this.scene;
    const wanted = LOSSES[loss].parameter;
    const carriesOver =
      wanted?.key === risk.loss.parameter?.key && wanted?.allows(problem.parameter);
    const initial = wanted?.slider(step).initial ?? 0;
    this.#change({ loss, parameter: carriesOver ? problem.parameter : initial });
  }

  /** @param {number} parameter */
  setParameter(parameter) {
    this.#change({ parameter });
  }

  /** @param {number} θ */
  moveTheta(θ) {
    if (θ === this.θ || !isAllowed(this.scene.problem.loss, θ)) return;
    this.θ = θ;
    this.#drawTheta();
  }

  /** Moves θ to the nearest minimizer. */
  minimize() {
    this.moveTheta(clamp(this.θ, { min: this.scene.best.lo, max: this.scene.best.hi }));
  }

  /** @param {number} index */
  choose(index) {
    this.chosen = index;
    this.plot.drawChosen(this.scene, index);
  }

  /** @param {number} value */
  movePoint(value) {
    const { loss, y } = this.scene.problem;
    if (value === y[this.chosen] || !isAllowed(loss, value)) return;
    this.#change({ y: y.with(this.chosen, value) });
  }

  /** @param {number} value */
  addPoint(value) {
    const { y } = this.scene.problem;
    this.panel.attempt("report", () => this.#change({ y: [...y, value] }, y.length));
  }

  removePoint() {
    const y = this.scene.problem.y.toSpliced(this.chosen, 1);
    this.panel.attempt("report", () => this.#change({ y }, Math.min(this.chosen, y.length - 1)));
    this.refit();
  }

  /** Brings θ and all the data into view. */
  refit() {
    const { problem, view } = this.scene;
    const next = fit([...problem.y, this.θ], view);
    if (next === view) return;
    this.scene = new Scene(problem, next);
    this.draw();
  }

  draw() {
    this.plot.drawScene(this.scene);
    this.plot.drawChosen(this.scene, this.chosen);
    this.panel.showScene(this.scene);
    this.#drawTheta();
  }

  #drawTheta() {
    const reading = probe(this.scene, this.θ);
    this.plot.drawTheta(this.scene, reading);
    this.panel.showProbe(reading);
  }

  /**
   * @param {Problem} problem
   * @param {number} [θ]
   */
  #start(problem, θ) {
    checkProblem(problem);
    this.scene = new Scene(problem, fit([...problem.y, θ ?? problem.y[0]]));
    this.θ = θ ?? this.#startingTheta();
    this.chosen = problem.y.indexOf(Math.max(...problem.y));
    this.draw();
  }

  /** @param {Partial<Problem>} changes */
  #change(changes, chosen = this.chosen) {
    const problem = { ...this.scene.problem, ...changes };
    checkProblem(problem);
    this.scene = new Scene(problem, this.scene.view);
    this.chosen = chosen;
    if (!isAllowed(problem.loss, this.θ)) this.θ = this.#startingTheta();
    this.draw();
  }

  /** A round number some way from the minimizers, which leaves the reader something to do. */
  #startingTheta() {
    const { problem, best, step } = this.scene;
    const { min, max } = extent(problem.y);
    const θ = max - best.hi >= best.lo - min ? (best.hi + max) / 2 : (min + best.lo) / 2;
    return [snap(θ, 5 * step), max].find((value) => isAllowed(problem.loss, value)) ?? max;
  }
}
