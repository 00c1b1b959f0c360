"""Python's and NumPy's error messages, as the mistakes that cause them. The first match counts."""

import re

from .cases import KnownMistake

POWER = ("^ is not a power", "In Python, `^` works on bits. A power is written `**`.")
# These point at their cause whichever cases they arise on.
UNMISTAKABLE = {
    r"UnboundLocalError": (
        "name not set yet",
        "That name is used before it has a value. Is it set only inside a loop or an `if` that did not run?",
    ),
    r"NameError": (
        "undefined name",
        "That name has no value here. Check its spelling. Is it from a cell that has not run?",
    ),
    r"truth value of an array": (
        "array used as one value",
        "`if`, `or`, `min`, `max` and comparing dicts all need one True or False, and got a whole array.",
    ),
    r"bitwise_xor|for \^": POWER,
    r"NoneType": (
        "a value is None",
        "`.sort()`, `.append()` and `np.fill_diagonal` work in place and give None, as does a function "
        "without `return`. Was such a result kept?",
    ),
}
# Matched against the line that raised the error, since the message would point elsewhere.
IN_THE_LINE = {
    r"labels\[(\w+\.argmin\(\)|np\.argmin\(distances\))\]": (
        "argmin without an axis",
        "Without an `axis`, `argmin` gives one position in the whole table. You need one for each row.",
    ),
    r"np\.max\(\s*0(\.0?)?\s*,": (
        "np.max in place of np.maximum",
        "`np.max` finds the largest value of one array. `np.maximum(0, array)` compares each value with 0.",
    ),
}
OTHERS = {
    r"input arrays must have same number of dimensions": (
        "a row of values is not a column",
        "A table has two axes and these values have one. Make them a column first, with `values[:, None]`.",
    ),
    r"unsupported operand.*'function'": (
        "function not called",
        "That name is a function. Call it, as in `gradient(W)`, to get numbers.",
    ),
    r"TypeError: [\w.<>]+\(\) (takes|missing|got)": (
        "wrong arguments",
        "A call and its function disagree on the arguments. Check their number, names and order.",
    ),
    r"Cannot interpret '\d+' as a data type": (
        "shape without its brackets",
        "A shape is one tuple, as in `np.zeros((2, 3))`. A second argument is read as the type.",
    ),
    r"out of bounds for uint8": (
        "integer overflow",
        "That number does not fit a uint8. Convert the array first.",
    ),
    r"cannot reshape": ("size that does not fit", "Work the new shape out from the input's own shape."),
    r"indexing arrays could not be broadcast": (
        "two index lists paired up",
        "`table[rows, columns]` pairs the two lists item by item. Take the rows first, and then the columns.",
    ),
    r"could not broadcast input array from shape \((\d+,)*0,": (
        "an empty slice",
        "One side is empty. Since −0 is 0, `[:-0]` takes nothing, so a shift of 0 needs other bounds.",
    ),
    r"AxisError|axes don't match|repeated axis": (
        "no such axis",
        "Axes count from 0, and this array has fewer than the line needs. Print its `.shape` just before.",
    ),
    r"mismatch in its core|not aligned": (
        "shapes do not match",
        "`A @ B` needs as many columns in `A` as there are rows in `B`: (N, D) @ (D, K) gives (N, K). "
        "Print each `.shape`. Does one need `.T`, or should they change places?",
    ),
    r"must match exactly": (
        "shapes do not match",
        "Arrays that are joined side by side need the same number of rows, and those joined one above the "
        "other the same number of columns. Print each `.shape`.",
    ),
    r"broadcast together with shapes (\((\d+),\d+\) \(\2,\)|\((\d+),\) \(\3,\d+\))": (
        "shapes do not match",
        "A table met a flat array with a value for each of its rows, but NumPy lines shapes up from the "
        "right. Make the values a column, with `values[:, None]` or `keepdims=True`.",
    ),
    r"broadcast|shape mismatch|boolean index": (
        "shapes do not match",
        "NumPy lines shapes up from the right. Print each `.shape`. Look for a lost or swapped axis, "
        "or a slice of the wrong length.",
    ),
    r"Cannot cast ufunc": (
        "fractions into whole numbers",
        "`-=` and `/=` keep an array's type, and this one holds whole numbers. Convert to float first.",
    ),
    r"float\d*' object cannot be interpreted as an int|indices must be of integer|only integers, slices|"
    r"indices must be integers.*float|slice indices must": (
        "not a position",
        "A position or a count must be a whole number. Is this one a label, whose position has to be looked "
        "up with `.index`? Or from `/`, which gives a float? Or from `min`, where `argmin` was meant?",
    ),
    r"only integer scalar arrays|list indices must|unsupported operand.*'list'|'list' object has no attr": (
        "a list is not an array",
        "A list has no array methods, no arithmetic and no indexing by many positions. Use `np.array` on it.",
    ),
    r"unsupported operand.*'dict'|not 'dict'|instances of 'dict'|'dict' object has no attr": (
        "a dict in place of its field",
        'A whole dict was used where one of its values belongs. Pick the field, as in `each["vec"]`.',
    ),
    r"string indices must": (
        "a label in place of its dict",
        "A word arrived where a dict was expected. Pass on the whole dicts, and not only their labels.",
    ),
    r"KeyError": (
        "missing key",
        "That dict has no such key. Check its spelling, that the dict was built with it, and that a count "
        "was started before it is added to.",
    ),
    r"setting an array element with a sequence|converted to Python scalars": (
        "many values where one belongs",
        "A whole array was put where a single number should go. Is a sum missing, or along the wrong axis?",
    ),
    r"too many indices|invalid index to scalar": (
        "more indices than axes",
        "That array has fewer axes than the line expects. Print its `.shape` just before.",
    ),
    r"IndexError: (list |tuple |pop )?index": (
        "index out of range",
        "That position does not exist. Check which axis or list it was counted on, and how long that is.",
    ),
    r"values to unpack": (
        "wrong number of values",
        "The names left of `=` do not match the values on the right.",
    ),
    r"AttributeError": (
        "no such attribute",
        "That value has no such method. Check the spelling, and its `type`.",
    ),
    r"not callable": (
        "not a function",
        "Round brackets call a function. `.shape` takes none, and indexing takes `[ ]`.",
    ),
}


def explain(error: str, patterns: dict[str, tuple[str, str]]) -> KnownMistake | None:
    return next(
        (KnownMistake(*wording) for pattern, wording in patterns.items() if re.search(pattern, error)), None
    )
