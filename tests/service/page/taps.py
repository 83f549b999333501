"""Taps in quick succession, however slow the machine is."""

from tests.service.page.visitor import PHONE


def press_quickly(visitor, device, spots, between=lambda x, y: None):
    """The taps' times and the clicks' counts are given, so `between` may take any time."""
    session = visitor.context.new_cdp_session(visitor.page)
    start = visitor.page.evaluate("Date.now() / 1000")
    for count, spot in enumerate(spots, 1):
        if device is PHONE:
            for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": points, "timestamp": start + count / 10}
                session.send("Input.dispatchTouchEvent", touch)
        else:
            visitor.page.mouse.move(**spot)
            visitor.page.mouse.down(click_count=count)
            visitor.page.mouse.up(click_count=count)
        if count < len(spots):
            between(**spot)


def double_tap(visitor, device, control, between=lambda x, y: None, down=20):
    box = control.bounding_box()
    press_quickly(visitor, device, [{"x": box["x"] + box["width"] / 2, "y": box["y"] + down}] * 2, between)
