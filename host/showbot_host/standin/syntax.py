"""Makes CPython read a program as a hub does, and plants the hooks by which the simulator keeps control of it."""

import ast

LOOP_TURN, PASS_ON_HALT, PRINTS, ASYNC_BLOCK = "<loop turn>", "<pass on halt>", "<prints>", "<async block>"


def _call(hook: str) -> ast.expr:
    return ast.Call(ast.Name(hook, ast.Load()), [], [])


def _hook(name: str, place: ast.AST) -> ast.stmt:
    return ast.copy_location(ast.Expr(_call(name)), place)


class HubSyntax(ast.NodeTransformer):
    def __init__(self, is_robot: bool) -> None:
        self._is_robot = is_robot

    def visit_While(self, node: ast.While | ast.For) -> ast.AST:
        """Counts the turns, so that a loop that never waits can be ended."""
        self.generic_visit(node)
        node.body.insert(0, _hook(LOOP_TURN, node))
        return node

    visit_For = visit_While

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        if not self._is_robot:
            node.ifs.insert(0, ast.UnaryOp(ast.Not(), _call(LOOP_TURN)))
        return node

    def visit_Try(self, node: ast.Try) -> ast.AST:
        """Keeps `except` and `finally` from running once the hub has halted."""
        self.generic_visit(node)
        for block in (*(handler.body for handler in node.handlers), node.finalbody):
            if block:
                block.insert(0, _hook(PASS_ON_HALT, block[0]))
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        """Lets a rehearsal skip prints, so that what is only printed does not pass for part of an input."""
        self.generic_visit(node)
        match node.value:
            case ast.Call(func=ast.Name(id="print")):
                return ast.copy_location(ast.If(ast.Name(PRINTS, ast.Load()), [node], []), node)
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        """`@micropython.native` and its like only speak to a hub's compiler."""
        node.decorator_list = [each for each in node.decorator_list if not ast.unparse(each).startswith("micropython.")]
        return self.generic_visit(node)

    def visit_AsyncFunctionDef(self, node: ast.AsyncFunctionDef) -> ast.AST:
        """On a hub, `async def` makes a plain generator and `await` means `yield from`."""
        function = ast.copy_location(ast.FunctionDef(**dict(ast.iter_fields(node))), node)
        function.body.append(ast.If(ast.Constant(False), [ast.Expr(ast.Yield())], []))
        return self.visit_FunctionDef(function)

    def visit_Await(self, node: ast.Await) -> ast.AST:
        return ast.copy_location(ast.YieldFrom(self.visit(node.value)), node)

    def visit_AsyncWith(self, node: ast.AsyncWith | ast.AsyncFor) -> ast.AST:
        return _hook(ASYNC_BLOCK, node)

    visit_AsyncFor = visit_AsyncWith

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        """A `const` is known in the rest of its file, even if it is made in a class."""
        self.generic_visit(node)
        for statement in node.body.copy():
            match statement:
                case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call(func=ast.Name(id="const"))):
                    node.body.append(ast.parse(f"globals()[{name!r}] = {name}").body[0])
        return node
