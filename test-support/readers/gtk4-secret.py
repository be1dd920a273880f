"""A GTK 4 window with a plain entry that hides its text. It calls the library directly, so it needs no bindings."""
from ctypes import CDLL, c_void_p

gtk = CDLL('libgtk-4.so.1')
gtk.gtk_window_new.restype = gtk.gtk_entry_new.restype = c_void_p
gtk.gtk_init()
window, entry = c_void_p(gtk.gtk_window_new()), c_void_p(gtk.gtk_entry_new())
gtk.gtk_entry_set_visibility(entry, False)
gtk.gtk_editable_set_text(entry, b'hunter2')
gtk.gtk_window_set_child(window, entry)
gtk.gtk_window_present(window)
while True:
    gtk.g_main_context_iteration(None, True)
