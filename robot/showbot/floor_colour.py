"""The colour that `auto` reads beside a floor's reflection. What it is shown tells which of the two it goes by."""

from showbot.bands import Bands
from showbot.choice import Choice
from showbot.learner import Learner
from showbot.lesson import IGNORED, Condition, Lesson
from showbot.level import Level
from showbot.limits import COLOUR_PARTS, DULL_PERCENT, LEAST_BAND_SAMPLES

# What a Choice makes of Color.BLACK and NONE, and of WHITE and GRAY.
BLACKS = (231, 444)
PLAIN_COLOURS = BLACKS + (1941, 263)


class FloorColour(Choice):
    """It takes the place of the same sensor's reflection if any colour but black, grey and white made a difference."""

    kind = "spare"
    stored_as = "spare"
    floor: Level
    has_given_way = False  # For the one fit that follows.

    def equip(self, learner: Learner, source: int) -> None:
        Choice.equip(self, learner, source)
        learner.spare, self.own_source, self.floor_source = self, source, learner.inputs.index(self.floor)

    def choose(self, lesson: Lesson) -> None:
        values = set(lesson.inputs[self.own_source].seen)
        is_coloured = len(values) > 1 and values - set(PLAIN_COLOURS) and not self.has_given_way
        lesson.inputs[self.floor_source if is_coloured else self.own_source].role = IGNORED
        self.has_given_way = False

    def gives_way(self, learner: Learner, lesson: Lesson) -> bool:
        """Whether the lesson must be fitted again by the reflection, which sees an edge or narrow tape better."""
        rule = lesson.inputs[self.own_source]
        (bands,) = [each for each in learner.all_samples()[0].bands if each.source == self.own_source]
        if lesson.follows:
            stops = [[part for part in stop if not self._is_of_line(part, rule.seen, bands)] for stop in lesson.stops]
            lesson.stops = [stop for stop in stops if stop]
        if rule.role and not self._sets_a_motor(lesson):
            # Nor must a colour that it was never shown stop it.
            rule.role, rule.curves = IGNORED, [[]] * len(lesson.motors)
            stopping = {rule.seen[part.reading] for part in sum(lesson.stops, []) if part.source == self.own_source}
            is_black_on_pale = stopping <= set(BLACKS) and self._are_pale(rule.seen, bands, len(lesson.motors))
            self.has_given_way = not lesson.follows and (not stopping or is_black_on_pale)
        return self.has_given_way

    def _is_of_line(self, part: Condition, seen: list[int], bands: Bands) -> bool:
        """A pause on the black or the white that it was pushed along was no sign to stop."""
        is_plain = part.source == self.own_source and seen[part.reading] in PLAIN_COLOURS
        return is_plain and bands.samples_at(part.reading) >= LEAST_BAND_SAMPLES

    def _sets_a_motor(self, lesson: Lesson) -> bool:
        for motor, curve in enumerate(lesson.inputs[self.own_source].curves):
            values, rule = [value for _, value in curve], lesson.motors[motor]
            pace = 0 if rule.is_posed else lesson.motors[lesson.pair[0] if motor in lesson.pair else motor].base
            if values and max(values) - min(values) > pace // COLOUR_PARTS:
                return True
        return False

    def _are_pale(self, seen: list[int], bands: Bands, motors: int) -> bool:
        """Whether the reflection can tell every other colour from black."""
        others = [value for value, code in enumerate(seen) if code not in BLACKS and bands.samples_at(value)]
        return all([bands.average_at(value, motors + self.floor_source) > DULL_PERCENT for value in others])
