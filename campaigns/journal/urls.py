from django.urls import path

from campaigns.journal import editor, pictures, reading

urlpatterns = [
    path("journal", reading.contents, name="journal"),
    path("journal/new", editor.new, name="new_page"),
    path("journal/suggestions", reading.suggestions, name="link_suggestions"),
    path("journal/mentions/<slug:thing>", reading.mentions, name="mentions"),
    path("journal/<slug:page>", reading.read, name="journal_page"),
    path("journal/<slug:page>/edit", editor.edit, name="edit_page"),
    path("journal/<slug:page>/pictures", pictures.add, name="add_page_picture"),
    path("journal/<slug:page>/pictures/<slug:picture>", pictures.show, name="page_picture"),
    path("journal/<slug:page>/versions", reading.version, name="page_versions"),
    path("journal/<slug:page>/versions/<slug:number>", reading.version, name="page_version"),
    path("journal/<slug:page>/versions/<slug:number>/restore", editor.restore, name="restore_page"),
]
