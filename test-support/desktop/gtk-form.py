"""A GTK 3 form with one control of each kind that takes a value. It prints each value that it is given."""
import gi

gi.require_version('Gtk', '3.0')
from gi.repository import GLib, Gtk


def combo(options, has_entry=False):
    box = Gtk.ComboBoxText.new_with_entry() if has_entry else Gtk.ComboBoxText()
    for option in options:
        box.append_text(option)
    box.set_active(0)
    return box, 'changed', box.get_active_text


entry = Gtk.Entry(text='old')
spin = Gtk.SpinButton.new_with_range(0, 50, 0.5)
scale = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 100, 1)
CONTROLS = {
    'Name': (entry, 'changed', entry.get_text),
    'Copies': (spin, 'value-changed', spin.get_value),
    'Volume': (scale, 'value-changed', scale.get_value),
    'Country': combo(['Chad', 'Guinea-Bissau', 'Guinea']),
    'Seat': combo([f'Row {number}' for number in range(1, 121)]),
    'City': combo(['Seoul', 'Busan'], has_entry=True),
}

grid = Gtk.Grid(row_spacing=8, column_spacing=12, border_width=12)
for row, (name, (control, signal, value)) in enumerate(CONTROLS.items()):
    control.connect(signal, lambda _, name=name, value=value: print(name, value(), flush=True))
    grid.attach(Gtk.Label(label=name, mnemonic_widget=control), 0, row, 1, 1)
    grid.attach(control, 1, row, 1, 1)
GLib.set_prgname('form')
window = Gtk.Window(title='Booking')
window.add(grid)
window.show_all()
Gtk.main()
