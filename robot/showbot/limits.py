"""Every threshold by which either robot learns and drives, with its unit and its reason.

A count is the last digit of a reading: a whole unit of the sensor, or a tenth or a hundredth where it has decimals.
"""

# ---- Time

TICK_MS = 20
# `speed()` averages over 100 ms, so one sample in that time counts every degree turned exactly once.
SAMPLE_MS = 100
SAMPLE_TICKS = SAMPLE_MS // TICK_MS

# ---- The button

HOLD_TICKS = 30  # Longer than any click, and well short of the 2 s that switch the hub off.
NEXT_CLICK_TICKS = 20  # The longest gap within a double click.
HANDS_CLEAR_TICKS = 35  # Time to let go before it sets off.
SWITCH_OFF_TICKS = 30000  # Ten idle minutes. A hub never switches itself off while a program runs.

# ---- Readings

TRUE_COUNTS = 100  # A bare 1 would pass for noise.
# A float keeps the decimals that leave it room to grow tenfold within 15 bits, or fourfold for tenths.
HUNDREDTHS_BELOW = 16
TENTHS_BELOW = 400
# Missed echoes and flashes leap upwards within one tick, by more than this many units plus a part of the reading.
LEAP_UNITS = 10
LEAP_PARTS = 4
SURE_LEAP_UNITS = 100  # No percentage can leap so far, so this is doubted even in a reading that is being held.
FLASH_TICKS = 20  # A leap that lasts longer is believed,
NO_ECHO_TICKS = 50  # but a sonar can miss its echo for longer.
NO_ECHO_MM = 2000  # What it reads then.
FIRST_READING_TICKS = 25  # A run waits this long on a first reading that is a leap above all that were shown.
DRIFT_PARTS = 30  # A percentage that varies by less than this part of itself has only drifted.
NOISE_VARIANCE = 2  # In counts squared: that of a reading which only flickers.

# ---- Which samples count

STILL_DPS = 30  # Slower than this, a motor is only being jogged.
REACTION_SAMPLES = 3  # Hands react after 100 to 500 ms, so a reading is paired with the speeds 300 ms later.
REACH_SAMPLES = 12  # A sample is learnt only once this many more have come, so the reach for the button never is.
LEAST_SAMPLES = 10  # Less than a second of pushing is only a nudge.
# A second of correcting weighs a third of all the samples before it, within these bounds.
CORRECTION_PARTS = 30
LEAST_CORRECTION_WEIGHT = 2
MOST_CORRECTION_WEIGHT = 16
LEAST_REPLAY_WEIGHT = 4  # Each corner of a stored lesson counts for at least enough samples to make a band.

# ---- Lines

# A wobble lasts about eight samples, so a term that fits only wobble explains about 8 / n of what is left.
WORTHWHILE_SAMPLES = 16
LEAST_VARIANCE = 2  # In (deg/s)² or degrees². A line that explains less does nothing that one could see.
MARGIN_PARTS = 4  # A line that nearly reaches zero must get there, so it goes on by this part of the range shown.
# A slight turn would bend every straight run. It must reach one of these parts of the pace.
TURN_PARTS = 10
EXPLAINED_TURN_PARTS = 20  # If its line explains this much of it:
EXPLAINED_TURN_PERCENT = 40
VEER_PARTS = 5  # If it is the same at every reading.
TO_AND_FRO_SQUARES = 3  # Pushed to and fro, its speed's mean square is over this many times its mean, squared.
TO_AND_FRO_PARTS = 3  # Pushed to and fro, a robot's average is near zero. Its pace is this part of its range.

# ---- Rests

SETTLING_SAMPLES = 10  # The readings of a stand are those after its first second.
REST_SAMPLES = 15  # A rest outlasts the reach for the button.
PAUSE_SAMPLES = 19  # A stand after which the hand goes on as before is a pause, unless it lasts two seconds.
MOST_RESTS = 4  # Of one demonstration; and of these,
MOST_STOPS = 2  # as many as a small hub can store.
RELEASED_MS = 500  # A robot that stopped at a bump sets off once its bumper has been free for this long.
# Two readings differ by more than noise and drift if they are apart by this part of the range, and of their size.
RANGE_PARTS = 4
SIZE_PARTS = 5
# It stops early, as the next shade may be paler: by a part of the gap between the rest and the start, up to this gap.
MOST_GAP_UNITS = 150
EARLY_PARTS = 6
SLOWING_EARLY_PARTS = 16  # If its line has slowed it to under
SLOWING_PARTS = 3  # this part of its pace by then.

# ---- A stop in another light

LEAST_LIGHT_PERCENT = 50  # By what it may multiply a reading.
MOST_LIGHT_PERCENT = 190
SAME_LIGHT_PERCENT = 10  # Another place to start makes this much difference.
LEVELLED_TICKS = 100  # For so long, the reading has come no nearer to the stop
NEARER_PARTS = 16  # by this part of itself.

# ---- Driving

MOST_PACE_PERCENT = 500
SURE_TICKS = 5  # The readings must say so for this long before it stops or goes.
GLIMPSE_TICKS = 2  # A mark on the floor that was seen for this long is no stray reading.
BRAKING_TICKS = 25 + FLASH_TICKS  # If it is gone again within this time, the robot has rolled over it.
RETURN_PARTS = 4  # It then backs up at this part of its speed,
RETURN_TICKS = 100  # for up to this long, which is further than it can have rolled.
SLOWEST_DPS = 20  # A line that passes through zero stops dead there, rather than creep.
WAKING_DPS = 60  # One that reverses then waits for a speed that noise cannot give.
# A motor's order lapses after this, plus its time to slow down, so nothing runs away while `print` waits on a link.
ORDER_MS = 500
STUCK_TICKS = 150  # Longer than any push against a bumper.

# ---- Curves, events and choices

MOST_PIECES = 16
SHARED_PIECES = 4  # For each of several inputs that may bend, as every piece costs time in every sample.
LEAST_BAND_SAMPLES = 4  # Fewer say too little about their reading.
# A sensor that straddles two colours sees a third, so the less a value is known, the longer it must last.
KNOWN_VALUE_TICKS = 2
NEW_VALUE_TICKS = 15  # To be learnt.
UNSEEN_VALUE_TICKS = 25  # To stop the robot.
MOST_VALUES = 8
# A robot takes this long, or this part of the push, to come to a stand on a value. Any longer, and it was meant to go.
COASTING_SAMPLES = 30
COASTING_PARTS = 4

# ---- Holding a reading

HELD_DPS = 400  # Any faster, and it must practise first.
# Of the pace, how much the inner wheel slows on full black or white. Less loses square corners, and more overshoots.
FIRM_PERCENT = 125
WALL_FIRM_PERCENT = 50  # Turned further from a wall, a sonar gets no echo.
LEAST_FIRM_PERCENT = 25  # Corrections keep it between these.
MOST_FIRM_PERCENT = 250
CORRECTION_DPS = 35  # A sample that was steered this hard leaves it as it is, and each as much again adds one.
BRIGHTEST_UNITS = 120  # No floor or lamp reads more, so a higher reading is a distance.
WALL_PARTS = 3  # It steers hardest when a distance is off by this part,
HEADING_UNITS = 15  # or a heading by this many degrees.
ROUGH_PARTS = 6  # A rough hand's turn varies by more than this part of its pace.
EXPLAINED_PARTS = 3  # A line that accounts for this part of the turn's variance is what the hand meant.
TURNED_PERCENT = 40  # More of a heading's movement goes with the turns, and less of a dial's or a room's light's.
# Each leg of a probe. With one sensor, a usual base turns by 22 degrees, which moves it 40 mm to the side.
PROBE_DPS = 200
PROBE_TICKS = 22

# ---- Following. Degrees are a wheel's. On a usual base two are a millimetre, or on the spot one degree of heading.

EASING_DPS = 40  # What a motor gains or loses in a tick.
# A reading has changed if it has moved by this part of its range, and by more than noise. Twice that is still black.
CONTRAST_PARTS = 10
CONTRAST_UNITS = 4
DOUBTING_DEG = 240  # With no change in this far, it turns as hard as it can.
DOUBTING_PARTS = 2  # At speed, it doubts by one percent in this part of a tick instead.
TURN_DOUBT = 2  # A degree of turning with no change counts for this many of rolling.
FLAT_PERCENT = 65  # By this much of that, any edge would have shown itself.
SLIGHT_PERCENT = 25  # A smaller error is only its usual weave.
CORNER_PERCENT = 70  # A larger one between two eyes may be a corner,
WARY_PERCENT = 70  # so it turns this much more
WARY_DEG = 80  # until it has gone this far.
USUAL_DEG = 40  # The usual error is that over this far. Tape across the way turns black sooner.
CROSSING_DEG = 70  # Wider than tape.
SETTLED_DEG = 120  # After this far on a line it knows that it is on the right edge.
# It turns this far for a line that it has lost, and further by as much as it overshot. Until settled, it only glances.
FIRST_LOOK_DEG = 70
OVERSHOOT_DEG = 60
GLANCE_DEG = 24
# Then it searches: each is a heading, and how far ahead. It looks the other way, goes over any gap, and looks again.
LOOKS_DEG = ((-140, 0), (-10, 130), (-70, 0), (100, 0), (-120, 0), (0, 0))
SEARCH_DPS = 250
QUICK_DPS = 500  # Faster than this, it is over a crossing before it can turn, and must not brake at every swing.
LATE_BRAKING_TICKS = 12  # It brakes only after the way that its speed beyond that covers in this time.
WALL_USUAL_TICKS = 32  # Long enough to smooth a sonar.
WALL_LEAD = 3  # In those times.
NO_WALL_TICKS = 100  # With no echo for longer, the wall has ended.

# ---- Practice

STRETCH_DEG = 300  # Of the wheels. It changes its pace and its steering once in this far.
OFF_EDGE_PERCENT = 90  # An error so large means that the sensor has left the edge.
NEAR_MISS_DEG = 100  # If it stays off for this far, it may not come back.
FIRST_RISE_PERCENT = 8  # This triples its pace in about a lap.
BACKING_OFF_PERCENT = 10  # More than one rise, as the last few were not tried on this bend.
GENTLE_DPS = 300  # Any faster, and a search for the line may begin too far from it.
ASTRAY_PERCENT = 20  # It backs off this much once it has run right off the line.
TRAIL_SAMPLES = 20  # It then reverses as far as it came in these, which is to before the bend.
TUNING_PERCENT = 6
SOFTEST_PERCENT = 100  # Any softer, and it could not take a sharp corner.
DAWDLING_TIMES = 3  # A stretch takes this much longer than it should only if the robot waggles on the spot.
TOP_PRACTICE_DPS = 1000  # No motor goes faster under load.
MOST_PRACTISED_PERCENT = 1000  # This keeps its steering within 16 bits.
PRACTICE_S = 90  # For the button's gesture.

# ---- Poses

TURN_DEG = 360  # `auto` takes a motor for a wheel once it has rolled this far.
SLACK_DEG = 3  # An angle that changes by no more in POSE_SAMPLES has not moved.
SLACK_UNITS = 3  # Nor has a reading that changes by no more than this,
SLACK_PARTS = 30  # plus this part of itself.
POSE_SAMPLES = 5
POSE_REACTION_SAMPLES = 2  # A hand that sweeps a pointer watches the board, so it is less late than one that pushes.
# After POSE_SAMPLES: too long for a wait on the other hand, and too long for a move from one pose to the next.
HELD_POSE_SAMPLES = 20
SWEEP_SAMPLES = 15
NUDGE_DEG = 10  # A motor must turn this far,
NUDGE_SAMPLES = 8  # and then stand or go on for this long, or it was only nudged.
START_POSE_WEIGHT = 8  # Where it stood untouched counts only if one other pose is all that was shown.
POSE_WEIGHT = 32  # A pose that was meant outweighs all else at its reading.
# A hand has shown a lost motor its place once it has turned it through this much of its travel, and left it so long.
HOME_PERCENT = 75
HOME_STILL_TICKS = 50
ECHO_TIMES = 3  # A pose that was set with no echo holds from this many times the furthest echo of any other.
CLOSING_DPS = 8  # For each degree that an Angle is short of its target.
STALLED_TICKS = 5  # A motor that is just leaving a stop still counts as stalled for a moment.

# ---- Room in the storage

# The usual bytes of a lesson: for the whole, and for each motor, each input, and each corner of a line or a curve.
LESSON_BYTES = 5
MOTOR_BYTES = 9
INPUT_BYTES = 8
CORNER_BYTES = 4

# ---- Steering by keys or a remote

PACE_DPS = 300  # About that of a hand.
TURN_DPS = 150
SILENT_KEY_TICKS = 20  # The computer repeats a held key four times in this time.
STICK_SLACK_PERCENT = 10  # A stick that is let go is off by a little.

# ---- What `auto` makes of its sensors

SURFACE_PERCENT = 3  # Open air reflects less, and so may black.
SHADE_PERCENT = 15  # A sensor that is close above the floor gets less of the room's light.
SAME_SHADE_PERCENT = 2  # Two such sensors differ by no more.
# Once two motors go this fast, a sensor in the shade looks for a floor, until one has rolled this far.
LOOK_DPS = 60
LOOK_DEG = 360
BLACK_PERCENT = 15  # Tape reflects less, and printed colours more.
DULL_PERCENT = 40  # A dull floor reads less, and so does the middle of a wide line.
# How much further one wheel has gone than the other: a bend of 30 degrees, and more than it takes to aim at a place.
BEND_DEG = 120
BENDS_DEG = 400
RESTLESS_PARTS = 7  # A reading that is kept on an edge changes in more than this part of the samples.
EDGE_PARTS = 5  # Its average is at least this part of its range from either end.
TWO_SHADES_PERCENT = 60  # Of the variance that it would have if it were always at one end or the other.
COLOUR_PARTS = 4  # A colour that changes the pace or the turn by less than this part of the pace was not meant to.
LINE_PACE_PARTS = 2  # Along a line, the reading changes the hand's pace by less than this part.
SIDE_WALL_MM = 800  # Any further off, and it was not being followed.
SIDE_WALL_PARTS = 8  # Its distance changes by fewer millimetres than this part of the degrees that the wheels roll.
LEAST_RECOIL_DEG = 60  # Of a wheel, in the turn at a rim. Pulled straight back, it was only to be shown again.
RECOIL_TICKS = 60  # It backs for this long, and then turns for as long.
BRIGHTENED_PARTS = 8  # Eyes that were turned to a lamp read more than at the start, by this part of their range.

# ---- Routes: finding the steps. On a usual base, a degree of turn moves each wheel about a millimetre.

STRIDE_MM = 20  # A sample is taken each time that the millimetres and the degrees add up to this.
SPOT_DEG_PER_MM = 2  # A turn with a radius under 29 mm is on the spot. One about a wheel is an arc.
AGREEING_DEG = 6  # A hand's heading wobbles by about this much,
PARTING_DEG = 20  # and seldom by this much.
SHORTEST_STRETCH_MM = 100  # A shorter one does not show its bend yet.
ARC_DEG = 25  # A stretch is straight unless it bends by this much,
BULGE_MM = 30  # or strays this far from its chord.
LONGEST_ARC_DEG = 140  # A hand draws no true circle, so a longer arc would stray between its two ends.
LONGEST_ARC_MM = 700
PLACE_MM = 12  # It adds a small turn rather than miss a place by more than this,
CORNER_MM = 25  # or by this where it only passes through,
FACING_DEG = 2  # or rather than stand this far askew.
SHORTEST_PIECE_MM = 40  # No step is split nearer its end.
STANDING_MM = 12  # A robot that is held while its arm is moved shifts by less.
STANDING_MM_PER_S = 15
ARM_SETTLING_TICKS = 25  # Longer than a hand hesitates within one move.
SLOWEST_ARM_DPS = 100  # A careful hand is slower than anyone wants the run to be.
PRESSED_TICKS = 5  # A bumper that is pressed while the robot stands for this long is at a wall.
LIFTED_DEG = 10  # A mat's creases tilt it less.
SKID_DEG = 8  # Of a turn that the gyro felt and the wheels did not, beyond
SKID_FORGIVEN_DEG = 5  # this much a second, and
TRACK_ERROR_PARTS = 5  # this part of each turn, as a program's axle track is seldom exact.
MOST_PLACES = 120  # As many steps as any hub can store.
SMALL_HEAP_PLACES = 32  # The same for the Technic Hub, which has no memory for more.
LONGEST_PUSH_MM = 15000  # These two keep a route within 16 bits.
LONGEST_PUSH_TICKS = 30000

# ---- Routes: landmarks. The percentages are of what the bare floor reads.

BARE_PERCENT = 85
EDGE_PERCENT = 55  # Half way down to black.
SHARP_EDGE_MM = 12  # Tape turns dark within the width of the sensor's spot. A printed shadow does not.
LANDMARK_MM = 70  # How far from its place a landmark is looked for. Tape is narrower, with this much bare before it.
WALL_REACH_MM = 150  # A wall cannot be mistaken for another, so it is looked for further.
SHORTEST_LINE_MM = 200
LINE_GAP_MM = 200  # A hand may stray off a line for this long.
SEEKING_MM = 100  # A run looks for its line this far to one side, and then twice as far to the other.
MOST_CHANGE = 8  # In a sample. A larger one may be the end of a line, and tells no more of its side.
STEERED_VARIANCES = 4  # By chance, the swerves seldom add up to a sum whose square is more than this.
EDGE_DEG_PER_100_MM = 35  # How hard it steers on full black or white.
SEEKING_DEG = 20  # How far from the shown heading a line may lead it.
FOLLOWING_MM_PER_S = 200  # Any faster, and the sensor overshoots a 20 mm line.
PRESSING_MM_PER_S = 60
PRESSING_TICKS = 35  # Long enough for a wall to square up a robot that is 20 degrees askew.
BUMPER_TRAVEL_MM = 4  # From the first touch to pressed home.
# The usual errors, as standard deviations: of a robot that is set down by hand, of its wheels, and of each landmark.
START_DOUBT_MM = 10
HEADING_DOUBT_DEG = 2
ROLLING_DOUBT_PERCENT = 2
TAPE_DOUBT_MM = 4
LINE_DOUBT_MM = 10
WALL_DOUBT_MM = 2
SQUARE_DOUBT_DEG = 1
KNOCK_VARIANCES = 3  # The usual errors seldom add up to a surprise whose square is more than this.

# ---- Routes: slip, which the gyro shows in a turn

SPIN_DEG = 20  # A piece of a turn counts if it turns this far,
SPIN_MM = 20  # before it has gone this far.
LEAST_SPIN_DEG = 40  # A push with less tells too little of its slip.
SPIN_DOUBT_DEG = 1  # By about this much the gyro and the wheels disagree over any turn.
MOST_SLIP_PERCENT = 6  # Of the push and the run together. More is a skid, which tells nothing of the straights.

# ---- Routes: driving and storing

HEADING_GAIN_PER_S = 6  # In deg/s for each degree that it is off course.
LOOK_MS = 600  # It steers back to the path at a point this far ahead. Any nearer, and it would swing.
LEAST_LOOK_MM = 60
SPARE_SPEED_PERCENT = 15  # Of the motors' top speed, kept for steering.
ARM_LEAD_MS = 60  # An attachment takes this long to be seen moving.
ARM_HOME_DPS = 200  # Back to where it was at the start.
HELD_UP_PARTS = 4  # A base that goes at less than this part of what it was told is being held up.
BLOCKED_TICKS = 40  # Longer than a motor takes to set off, or to push a mission model home.
BUMPED_TICKS = 100  # Longer than it takes to back away from a wall.
ROUTE_BYTES = 5  # Before its steps. An attachment takes as many as a step.
STEP_BYTES = 4
FEWEST_STEPS = 6  # With room for fewer, the storage is full.
USUAL_STEPS = 15

# ---- The small robot alone

SMALL_DROPOUT_TICKS = 30  # It has one wait for both flashes and echoes.
SMALL_MOST_SAMPLES = 9999  # Its sums have only the limbs for these two.
SMALL_MOST_READING = 9999
# A rest makes a stop if its reading is this part of the range from the start's. Along a line, chance does that.
SMALL_REST_PARTS = 3
SMALL_LINE_REST_PARTS = 2
SMALL_EARLY_PARTS = 8  # It cannot tell whether it was slowing, so this lies between the two above.
SMALL_USUAL_TURN_SAMPLES = 16  # A turn that lasts about this long is a bend, and no swerve.
SMALL_MOST_CHANGE = 8  # In counts. A larger change in a sample crossed the whole edge, and tells no more.
SMALL_CONTRAST = 10  # In counts: by how much white is more than black, in a line. Noise never spans so much.
SMALL_SLOPE_PARTS = 3  # A line matters if it rises by this part of the pace,
SMALL_SLOPE_DPS = 10  # plus this.
SMALL_BOTH_WAYS_PARTS = 5  # It was shown both ways if its average is under this part of its line's rise.
