"""Turns a program and all that it imports into one small file for one hub. Start at `bundle`.

Shrinking the library relies on these rules in robot/showbot:

- A module-level assignment can go if nothing reads it. Operators, attribute reads and list comprehensions have no
  effects.
- A method's first parameter is `self`, and no code reaches a name through a computed string.
- A class whose objects the library is handed is named in an annotation. That tells `motor.run()` from `Robot.run`.
- A comprehension's list, and the variables of a function with one caller, may stay in memory until the function around
  them returns. A variable that is not read again may be freed at any time.
- A loop goes if its body does, so one that is needed to advance a generator has only `pass` in it.
- The user is only handed objects of classes that they import. Those of any other class may become lists, so compare
  them only with `is`, and never print them or use them as keys.
- A class sets, in its body or on `self`, every attribute that its objects ever get.
- A class is flattened only if it has no base, no subclass and no special method but `__init__`, and if its attributes
  are named unlike those of Pybricks, of the builtins and of the classes that stay.
- There are no circular imports, and no `import *`.

An attribute that the user's code mentions keeps its name. `eval`, `exec`, `dir`, or `getattr` with a computed name,
keeps all of them, which makes the bundle larger.
"""
