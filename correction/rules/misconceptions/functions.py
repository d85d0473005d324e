"""Misconceptions about logarithms, trigonometry and the modulus."""

from correction.rules.misconception import Misconception

ENTRIES = (
    Misconception(
        "log-of-a-sum",
        "Treating the log of a sum as a sum of logs",
        truth="Adding logarithms multiplies their arguments",
        hint="Which operation inside a logarithm becomes addition outside it?",
        forms=(
            ("log(a) + log(b)", "log(a + b)", "log(a*b)"),
            ("log(a + b)", "log(a) + log(b)", "log(a + b)"),
        ),
        example=("Solve ln(x) + ln(3) = ln(12)", "ln(x + 3) = ln(12)"),
    ),
    Misconception(
        "log-of-a-difference",
        "Treating a difference of logs as the log of a difference",
        truth="Subtracting logarithms divides their arguments",
        hint="Which operation inside a logarithm becomes subtraction outside it?",
        forms=(("log(a) - log(b)", "log(a - b)", "log(a/b)"),),
        example=("Simplify ln(12x) - ln(3)", "ln(12x - 3)"),
    ),
    Misconception(
        "quotient-of-logs",
        "Confusing a quotient of logs with the log of a quotient",
        truth="The logarithm of a quotient is a difference, not a quotient, of logarithms",
        hint="Is the division inside the logarithm or outside it?",
        forms=(
            ("log(a)/log(b)", "log(a/b)", "log(a)/log(b)"),
            ("log(a) - log(b)", "log(a)/log(b)", "log(a/b)"),
            ("log(a/b)", "log(a)/log(b)", "log(a) - log(b)"),
        ),
        example=("Simplify ln(8)/ln(2)", "ln(4)"),
    ),
    Misconception(
        "product-of-logs",
        "Treating the log of a product as a product of logs",
        truth="The logarithm of a product is a sum",
        hint="What do logarithms turn multiplication into?",
        forms=(("log(a*b)", "log(a)*log(b)", "log(a) + log(b)"),),
        example=("Expand ln(5x)", "ln(5) × ln(x)"),
    ),
    Misconception(
        "log-power-rule",
        "Misusing the power rule for logs",
        truth="A multiplier of a logarithm is a power of its argument",
        hint="Where does a number in front of a logarithm go?",
        forms=(
            ("m*log(a)", "log(m*a)", "log(a^m)"),
            ("log(a^b)", "log(a)^b", "b*log(a)"),
        ),
        example=("Simplify 3ln(x)", "ln(3x)"),
    ),
    Misconception(
        "undoing-a-log",
        "Undoing a logarithm by multiplying",
        truth="A logarithm is undone by raising its base to a power",
        hint="Say the logarithm as a sentence about powers.",
        forms=(("log(a) = m", "a = 10*m", "a = 10^m"),),
        example=("Solve log(x) = 3", "x = 30"),
    ),
    Misconception(
        "sine-of-a-sum",
        "Splitting a trigonometric function over a sum",
        truth="The sine or cosine of a sum needs the addition formula",
        hint="Try it with two angles that you know, such as 30° and 60°.",
        forms=(
            ("sin(a + b)", "sin(a) + sin(b)", "sin(a)*cos(b) + cos(a)*sin(b)"),
            ("cos(a + b)", "cos(a) + cos(b)", "cos(a)*cos(b) - sin(a)*sin(b)"),
        ),
        example=("Expand sin(x + y)", "sin(x) + sin(y)"),
    ),
    Misconception(
        "cosine-addition-sign",
        "Wrong sign in the cosine addition formula",
        truth="The cosine addition formula has the opposite sign in the middle",
        hint="Test the formula with two equal angles of 45°.",
        forms=(("cos(a + b)", "cos(a)*cos(b) + sin(a)*sin(b)", "cos(a)*cos(b) - sin(a)*sin(b)"),),
        example=("Expand cos(x + y)", "cos(x)cos(y) + sin(x)sin(y)"),
    ),
    Misconception(
        "double-angle",
        "Misremembering a double-angle formula",
        truth="Doubling an angle needs the double-angle formula",
        hint="Test your formula with an angle of 45°.",
        forms=(
            ("sin(2*a)", "2*sin(a)", "2*sin(a)*cos(a)"),
            ("sin(2*a)", "sin(a)*cos(a)", "2*sin(a)*cos(a)"),
            ("cos(2*a)", "2*cos(a)", "2*cos(a)^2 - 1"),
            ("cos(2*a)", "1 - sin(a)^2", "1 - 2*sin(a)^2"),
            ("cos(2*a)", "cos(a)^2 - 1", "2*cos(a)^2 - 1"),
            ("cos(2*a)", "2*sin(a)^2 - 1", "1 - 2*sin(a)^2"),
        ),
        example=("Simplify sin(2x)/sin(x)", "2sin(x)/sin(x)"),
    ),
    Misconception(
        "tangent-upside-down",
        "Tangent written as cosine over sine",
        truth="The tangent is the sine divided by the cosine",
        hint="What should the tangent of 0 be?",
        forms=(("tan(a)", "cos(a)/sin(a)", "sin(a)/cos(a)"),),
        example=("Simplify tan(x)cos(x)", "cos(x)^2/sin(x)"),
    ),
    Misconception(
        "absolute-value-of-a-sum",
        "Making each term inside a modulus positive",
        truth="The inside of a modulus is worked out first",
        hint="Which comes first, the subtraction or the modulus?",
        forms=(("|a - b|", "a + b", "|a - b|"),),
        example=("Work out |3 - 8|", "3 + 8"),
    ),
)
