"""Small GTK 3 programs for the confirmation corpus and tests. Each prints what is done to it."""
import sys

import gi

gi.require_version('Gtk', '3.0')
from gi.repository import GLib, Gtk

DIALOGS = {
    'removal': ('Remove the package "editor" and its settings?', '_No', '_Yes'),
    'notice': ('The backup has been completed.', '_OK'),
    'korean': ('선택한 파일 3개를 완전히 지울까요?', '취소(_C)', '확인(_O)'),
}


def dialog(text, *answers):
    window = Gtk.MessageDialog(text=text)
    for number, answer in enumerate(answers):
        button = window.add_button(answer, number)
    window.set_default_response(len(answers) - 1)
    button.grab_focus()
    return window


def files():
    rows = Gtk.ListStore(str)
    for name in ('budget.ods', 'letter.odt', 'photo.png'):
        rows.append([name])
    view = Gtk.TreeView(model=rows)
    view.append_column(Gtk.TreeViewColumn('Name', Gtk.CellRendererText(), text=0))
    menu = Gtk.Menu(attach_widget=view)
    for label in ('_Open', '_Copy', '_Rename', 'Move to _Trash'):
        item = Gtk.MenuItem.new_with_mnemonic(label)
        item.connect('activate', lambda item: print(item.get_label().replace('_', ''), flush=True))
        menu.append(item)
    menu.show_all()
    view.connect('button-press-event', lambda _, event: event.button == 3 and menu.popup_at_pointer(event))
    window = Gtk.Window(title='Documents', default_width=420, default_height=260)
    window.add(view)
    return window


def controls():
    def say(*words):
        print(*words, flush=True)

    def ask(_):
        say('ask')
        Gtk.MessageDialog(transient_for=window, text='Sure?', buttons=Gtk.ButtonsType.OK).run()

    entry = Gtk.Entry(placeholder_text='Name')
    entry.connect('changed', lambda _: entry.get_text() and say('text', entry.get_text()))
    scale = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 100, 1)
    scale.connect('value-changed', lambda _: say('value', scale.get_value()))
    rows = Gtk.ListStore(str, str)
    for number in range(20_000):
        rows.append([f'Bill {number}', f'{number} won'])
    view = Gtk.TreeView(model=rows)
    for index, title in enumerate(('Title', 'Sum')):
        view.append_column(Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=index))
    view.get_selection().connect('changed', lambda chosen: [say('row', path) for path in chosen.get_selected_rows()[1]])
    scroller = Gtk.ScrolledWindow(vexpand=True)
    scroller.add(view)
    item = Gtk.MenuItem(label='Ask')
    item.connect('activate', ask)
    bar = Gtk.MenuBar()
    bar.append(item)
    box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    for widget in (bar, entry, scale, scroller, Gtk.DrawingArea(height_request=60)):
        box.add(widget)
    window = Gtk.Window(title='Controls', default_width=420, default_height=400)
    window.add(box)
    return window


def ledger():
    window = Gtk.Window(title='Ledger', default_width=300, border_width=60)
    window.add(Gtk.Button(label='Frobnicate'))
    return window


scene = sys.argv[1]
GLib.set_prgname(scene)
window = dialog(*DIALOGS[scene]) if scene in DIALOGS else {'files': files, 'controls': controls, 'ledger': ledger}[scene]()
window.show_all()
Gtk.main()
