from celery import shared_task

from .models import Card


@shared_task
def sweep():
    Card.objects.all().delete()
