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


scene = sys.argv[1]
GLib.set_prgname(scene)
window = files() if scene == 'files' else dialog(*DIALOGS[scene])
window.show_all()
Gtk.main()
