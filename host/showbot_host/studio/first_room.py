"""The room that the studio opens with, laid out so that a first, rough drag teaches a dark-seeker."""

from showbot_host.world import build, room_plan, spec

FIRST_ROOM = spec.Scenario(
    version=spec.FORMAT_VERSION,
    name="start-here",
    description="Hurries out of the light and hides in the shade.",
    program="light_seeker",
    # Evenly lit, so that a straight line fits a drag of one speed. The shade crosses the whole room, so that a
    # crooked path cannot miss it; that puts its centre outside, where a scenario file could not.
    room=room_plan.RoomPlan(
        size_mm=(1650, 1120),
        ambient_percent=56,
        lamps=(room_plan.Lamp((420, 960), percent=44, reach_mm=520),),
        shades=(room_plan.Shade((2500, 560), radius_mm=1480, percent=6),),
    ),
    # Large wheels keep up with a mouse.
    build=build.Build((build.Sensor("eye", "color-distance", "C"),), wheel_mm=88, track_mm=140, radius_mm=90),
    intent=spec.Intent(responses=(spec.Response("eye", ((8, 0, 0), (70, 420, 420))),)),
    show=spec.Show(seconds=8, start=spec.Start((260, 560))),
    drive=spec.Drive(seconds=8, starts=(spec.Start((280, 330), heading_deg=12, spread_mm=60, spread_deg=5),)),
    success=(spec.Check("light at the end", "reading", "eye", from_s=7, at_most=20),),
)
