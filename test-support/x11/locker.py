# A stand-in for a desktop's screen locker and for logind. The first argument picks one, and the second is its answer.
import sys
from gi.repository import Gio, GLib

NAME, PATH, INTERFACE, MEMBER = {
    'screensaver': (
        'org.freedesktop.ScreenSaver',
        '/org/freedesktop/ScreenSaver',
        'org.freedesktop.ScreenSaver',
        '<method name="GetActive"><arg type="b" direction="out"/></method>',
    ),
    'logind': (
        'org.freedesktop.login1',
        '/org/freedesktop/login1/session/auto',
        'org.freedesktop.login1.Session',
        '<property name="LockedHint" type="b" access="read"/>',
    ),
}[sys.argv[1]]
locked = sys.argv[2] == 'locked'

bus = Gio.bus_get_sync(Gio.BusType.SESSION)
bus.register_object(
    PATH,
    Gio.DBusNodeInfo.new_for_xml(f'<node><interface name="{INTERFACE}">{MEMBER}</interface></node>').interfaces[0],
    lambda *call: call[-1].return_value(GLib.Variant('(b)', (locked,))),
    lambda *_: GLib.Variant('b', locked),
)
Gio.bus_own_name_on_connection(bus, NAME, 0, lambda *_: print('ready', flush=True))
GLib.MainLoop().run()
