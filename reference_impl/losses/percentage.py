from .._loss import HALF, POSITIVE, Data, Ends, Loss, Operand, Shape, formula, too_high, where


@formula
class Percentage(Loss):
    """The percentage loss |θ − y| / y, for θ, y > 0, whose average is MAPE.

    Its minimizers are the medians under the weights 1/y.

    Examples:
        >>> import reference_impl as ri
        >>> print(ri.minimizers(ri.Percentage(), [1, 3]))
        1
    """

    risk_shape = Shape.CONVEX
    theta_domain = y_domain = POSITIVE
    moments = (-1,)

    def value(self, theta: Operand, y: Operand) -> Operand:
        return abs(theta - y) / y

    def slope(self, theta: Operand, y: Operand, side: int) -> Operand:
        return where(too_high(theta, y, side), 1, -1) / y

    def minimizers(self, data: Data) -> Ends:
        """thm-percentage: the medians under the weights 1/y."""
        return data.split_points(below=HALF, weight=lambda y: 1 / y)
