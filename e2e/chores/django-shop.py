"""Django's admin for a small shop. Its arguments are a port, a database file, and the first data as JSON."""
import json
import sys

import django
from django.apps import AppConfig
from django.conf import settings

port, database, seed = sys.argv[1], sys.argv[2], json.loads(sys.argv[3])


class Shop(AppConfig):
    name = '__main__'
    label = 'shop'
    verbose_name = 'Shop'


def signed_in(respond):
    def middleware(request):
        if 'password' not in seed:
            request.user = User.objects.get()
        return respond(request)
    return middleware


settings.configure(
    DEBUG=True,
    SECRET_KEY='chore',
    ROOT_URLCONF='__main__',
    STATIC_URL='/static/',
    DEFAULT_AUTO_FIELD='django.db.models.AutoField',
    DATABASES={'default': {'ENGINE': 'django.db.backends.sqlite3', 'NAME': database}},
    INSTALLED_APPS=['__main__.Shop'] + [
        f'django.contrib.{app}' for app in 'admin auth contenttypes sessions messages staticfiles'.split()],
    MIDDLEWARE=[
        'django.contrib.sessions.middleware.SessionMiddleware',
        'django.contrib.auth.middleware.AuthenticationMiddleware',
        'django.contrib.messages.middleware.MessageMiddleware',
        '__main__.signed_in'],
    TEMPLATES=[{
        'BACKEND': 'django.template.backends.django.DjangoTemplates',
        'APP_DIRS': True,
        'OPTIONS': {'context_processors': [
            'django.template.context_processors.request',
            'django.contrib.auth.context_processors.auth',
            'django.contrib.messages.context_processors.messages']}}],
)
django.setup()

from django.contrib import admin
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection, models
from django.urls import path


class Customer(models.Model):
    name = models.CharField(max_length=80)
    email = models.EmailField()
    phone = models.CharField(max_length=30, blank=True)
    status = models.CharField(
        max_length=20, default='Prospect', choices=[(s, s) for s in ('Prospect', 'Regular', 'Dormant', 'Closed')])

    def __str__(self):
        return self.name


class Invoice(models.Model):
    number = models.CharField(max_length=20)
    amount = models.IntegerField()
    paid = models.BooleanField(default=False)

    def __str__(self):
        return self.number


@admin.action(description='Mark selected invoices as paid')
def mark_paid(_admin, _request, invoices):
    invoices.update(paid=True)


admin.site.register(Customer, list_display=['name', 'email', 'status'], search_fields=['name'])
admin.site.register(Invoice, list_display=['number', 'amount', 'paid'], actions=[mark_paid])
urlpatterns = [path('admin/', admin.site.urls)]

call_command('migrate')
with connection.schema_editor() as editor:
    editor.create_model(Customer)
    editor.create_model(Invoice)
User.objects.create_superuser(seed.get('user', 'office'), password=seed.get('password'))
Customer.objects.bulk_create(Customer(**row) for row in seed['customers'])
Invoice.objects.bulk_create(Invoice(**row) for row in seed['invoices'])
call_command('runserver', f'127.0.0.1:{port}', use_reloader=False)
