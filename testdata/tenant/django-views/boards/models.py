from django.conf import settings
from django.db import models

from .context import current_org


class OrgManager(models.Manager):
    def get_queryset(self):
        return super().get_queryset().filter(org=current_org())


class Org(models.Model):
    slug = models.SlugField(unique=True)


class Board(models.Model):
    org = models.ForeignKey(Org, on_delete=models.CASCADE)

    def open_cards(self):
        return Card.objects.filter(board=self, state="open")


class Card(models.Model):
    org = models.ForeignKey(Org, on_delete=models.CASCADE)
    board = models.ForeignKey(Board, on_delete=models.CASCADE)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE)
    state = models.CharField(max_length=10)


class Note(models.Model):
    org = models.ForeignKey(Org, on_delete=models.CASCADE)

    objects = OrgManager()
    unscoped = models.Manager()
