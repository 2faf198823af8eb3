from django.urls import path

from campaigns.journal import views
from campaigns.web.routing import in_campaign

urlpatterns = [
    in_campaign(
        path("journal", views.contents, name="journal"),
        path("journal/new", views.new_page, name="new_page"),
        path("journal/suggestions", views.link_suggestions, name="link_suggestions"),
        path("journal/mentions/<slug:thing>", views.mentions, name="mentions"),
        path("journal/<slug:page>", views.read_page, name="journal_page"),
        path("journal/<slug:page>/edit", views.edit_page, name="edit_page"),
        path("journal/<slug:page>/pictures", views.add_picture, name="add_page_picture"),
        path(
            "journal/<slug:page>/pictures/<slug:picture>", views.page_picture, name="page_picture"
        ),
        path("journal/<slug:page>/portrait", views.page_portrait, name="page_portrait"),
        path("journal/<slug:page>/versions", views.page_version, name="page_versions"),
        path("journal/<slug:page>/versions/<slug:number>", views.page_version, name="page_version"),
        path(
            "journal/<slug:page>/versions/<slug:number>/restore",
            views.restore_version,
            name="restore_page",
        ),
        path("links/new", views.link_preview, name="missing_link"),
        path("links/<slug:thing>", views.link_preview, name="link_preview"),
        path("search", views.search_page, name="search"),
        path("search/entries/<slug:entry>", views.found_entry, name="found_entry"),
        path("sessions/<slug:number>", views.session_page, name="session"),
        path("timeline", views.timeline_page, name="timeline"),
    )
]
