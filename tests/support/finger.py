"""Real touch input in Chromium. Each event has its time stamp, so a busy machine cannot move it."""

import time

HOLD_MS = 30


def middle(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Finger:
    def __init__(self, phone):
        self.phone = phone
        self.devtools = phone.page.context.new_cdp_session(phone.page)
        self.clock = time.time()

    def rest(self):
        """Wait until the next tap cannot be the second half of an earlier one."""
        self.clock = time.time()
        return self.wait(350)

    def wait(self, milliseconds):
        self.clock += milliseconds / 1000
        time.sleep(max(0, self.clock - time.time()))
        return self

    def down(self, *points):
        return self._send("touchStart", *points)

    def move(self, point):
        return self.wait(HOLD_MS)._send("touchMove", point)

    def up(self):
        return self.wait(HOLD_MS)._send("touchEnd")

    def taps(self, *points, apart=150):
        self.rest()
        for point in points:
            self.down(point).up().wait(apart - HOLD_MS)
        return self.phone.idle()

    def slow_down(self, rate):
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": rate})
        return self

    def _send(self, kind, *points):
        touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        event = {"type": kind, "touchPoints": touches, "timestamp": self.clock}
        self.devtools.send("Input.dispatchTouchEvent", event)
        return self
