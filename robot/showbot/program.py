"""What a hub cannot see of its own program. The computer fills these in."""

# What each input really reads, such as "C ambient", which tells whose lesson is stored. The key is the Robot's name.
READINGS: "dict[str, tuple[str, ...]] | None" = None
# The same for a Robot that shares its name with another. The key is that name, and each input's kind and label.
BRANCH_READINGS: "dict[tuple[str, ...], tuple[str, ...]] | None" = None
FIRST_READING = ""  # The Move Hub has no room for a dict.
TAKES_KEYS = True  # Unless it is to be pasted into Pybricks Code, which sends none, and has no room for them.
MAY_HAVE_PAIR = True  # Of inputs. It is false if every Robot plainly lists just one.
MAKES_INPUTS = True  # Of its own, which may be faulty. Those from find_inputs() need no checks.
# Whether the program's text mentions these.
SETS_STOP_BUTTON = False
SETS_ANGLES = False
USES_RUN_TASK = True
USES_XBOX = True
# Those of these kinds that it mentions. The Move and Technic Hubs have no room for them all.
KINDS: "tuple[str, ...]" = ("Level", "Light", "Dial", "Follow", "Event", "Angle")
