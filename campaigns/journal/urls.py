from django.urls import path

from campaigns.journal.views import editor, pages, pictures, search, sessions
from campaigns.web.routing import in_campaign

urlpatterns = [
    in_campaign(
        path("journal", pages.contents, name="journal"),
        path("journal/new", editor.new, name="new_page"),
        path("journal/suggestions", pages.suggestions, name="link_suggestions"),
        path("journal/mentions/<slug:thing>", pages.mentions, name="mentions"),
        path("journal/<slug:page>", pages.read, name="journal_page"),
        path("journal/<slug:page>/edit", editor.edit, name="edit_page"),
        path("journal/<slug:page>/pictures", pictures.add, name="add_page_picture"),
        path("journal/<slug:page>/pictures/<slug:picture>", pictures.show, name="page_picture"),
        path("journal/<slug:page>/versions", pages.version, name="page_versions"),
        path("journal/<slug:page>/versions/<slug:number>", pages.version, name="page_version"),
        path(
            "journal/<slug:page>/versions/<slug:number>/restore",
            editor.restore,
            name="restore_page",
        ),
        path("search", search.results, name="search"),
        path("search/entries/<slug:entry>", search.entry, name="found_entry"),
        path("sessions/<slug:number>", sessions.session, name="session"),
        path("timeline", sessions.timeline_page, name="timeline"),
    )
]
