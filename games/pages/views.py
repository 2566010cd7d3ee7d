from django.http import Http404, HttpRequest, HttpResponse


def home(request: HttpRequest, key: str = "", number: int = 0) -> HttpResponse:
    raise Http404


league = player = match = home
