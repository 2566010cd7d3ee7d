from django.db import models


class ClubChat(models.Model):
    """A group that an operator has opened a private bot to.

    It goes by the chat's id, since it is written before the update that first makes the `Group`.
    """

    chat = models.BigIntegerField(primary_key=True)

    def __str__(self) -> str:
        return str(self.chat)
