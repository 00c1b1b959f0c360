"""Makes every small change to a function's source that a slip of the hand could make."""

import ast
import copy

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add, ast.Div],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
}
SIBLINGS = [
    {"min", "max"}, {"argmin", "argmax"}, {"sum", "mean", "max"}, {"std", "var"}, {"maximum", "minimum"},
    {"abs", "square"}, {"sqrt", "abs"}, {"float", "int"}, {"float32", "float64"}, {"uint8", "int8"},
    {"zeros", "ones"}, {"zeros_like", "ones_like"}, {"array_split", "split"}, {"argsort", "sort"},
]  # fmt: skip


def siblings(name):
    return sorted({other for family in SIBLINGS if name in family for other in family} - {name})


def changed(node, **fields):
    twin = copy.copy(node)
    twin.__dict__.update(fields)
    return twin


def variations(node, local_names):
    match node:
        case ast.BinOp():
            yield from (changed(node, op=kind()) for kind in OPERATORS.get(type(node.op), []))
            yield from (node.left, node.right, changed(node, left=node.right, right=node.left))
        case ast.AugAssign():
            yield from (changed(node, op=kind()) for kind in OPERATORS.get(type(node.op), []))
            yield ast.Pass()
        case ast.Compare():
            yield from (changed(node, ops=[kind()]) for kind in OPERATORS.get(type(node.ops[0]), []))
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=bool()):
            yield ast.Constant(not node.value)
        case ast.Constant(value=int() | float()):
            yield from (ast.Constant(node.value + step) for step in (1, -1))
        case ast.Call():
            yield from node.args[:1]
            yield from [node.func.value] if isinstance(node.func, ast.Attribute) else []
            yield from (
                changed(node, keywords=[k for k in node.keywords if k is not gone]) for gone in node.keywords
            )
            yield from [changed(node, args=node.args[1::-1] + node.args[2:])] if len(node.args) > 1 else []
        case ast.Attribute():
            yield from (changed(node, attr=other) for other in siblings(node.attr))
            yield node.value
        case ast.Subscript(ctx=ast.Load()):
            yield node.value
        case ast.Tuple(ctx=ast.Load()):
            yield changed(node, elts=node.elts[::-1])
        case ast.IfExp():
            yield from (node.body, node.orelse)
        case ast.Name(ctx=ast.Load()):
            others = local_names - {node.id} if node.id in local_names else siblings(node.id)
            yield from (changed(node, id=other) for other in sorted(others))
        case ast.Assign() | ast.Expr():
            yield ast.Pass()


class Replace(ast.NodeTransformer):
    def __init__(self, position, new):
        self.position, self.new = position, new

    def visit(self, node):
        return self.new if getattr(node, "position", None) == self.position else self.generic_visit(node)


def mutants(source):
    """{what changed: the changed source}."""
    function = ast.parse(source).body[0]
    del function.body[0]  # the docstring
    nodes = [node for node in ast.walk(function) if isinstance(node, ast.expr | ast.stmt)]
    local_names = {each.arg for each in function.args.args}
    local_names |= {
        node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    for position, node in enumerate(nodes):
        node.position = position
    return {
        f"{position}: {ast.unparse(node)} -> {ast.unparse(new)}": ast.unparse(
            Replace(position, new).visit(copy.deepcopy(function))
        )
        for position, node in enumerate(nodes)
        for new in variations(node, local_names)
    }
