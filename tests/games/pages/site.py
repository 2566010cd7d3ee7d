"""Addresses, and a visitor who follows every link."""

import html
import re
from urllib.parse import urldefrag, urljoin

from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags


def league_url(league):
    return reverse("pages:league", args=[league.page_key])


def player_url(member):
    return reverse("pages:player", args=[member.league.page_key, member.pk])


def match_url(match):
    return reverse("pages:match", args=[match.page_key])


def source(url):
    response = Client().get(url)
    assert response.status_code == 200, url
    return response.content.decode()


def text(url, section=None):
    """The words of a page, or of its section with that id."""
    found = source(url)
    if section:
        found = re.search(f'<section id="{section}">.*?</section>', found, re.DOTALL)[0]
    return " ".join(html.unescape(strip_tags(re.sub("</t[dh]>|</dt>", " ", found))).split())


def crawl(*urls):
    """The answer at every address that these lead to."""
    answers, waiting = {}, list(urls)
    while waiting:
        url = waiting.pop()
        if url not in answers:
            answers[url] = Client().get(url)
            assert answers[url].status_code == 200, url
            links = re.findall(r'<a [^<>]*href="([^"]*)"', answers[url].content.decode())
            waiting += [urldefrag(urljoin(url, html.unescape(link))).url for link in links]
    return answers
