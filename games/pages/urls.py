from django.urls import path

from games.pages import views

app_name = "pages"
urlpatterns = [
    path("", views.home, name="home"),
    path("league/<slug:key>/", views.league, name="league"),
    path("league/<slug:key>/player/<int:number>/", views.player, name="player"),
    path("match/<slug:key>/", views.match, name="match"),
    path("match/<slug:key>/record.json", views.record, name="record"),
]
