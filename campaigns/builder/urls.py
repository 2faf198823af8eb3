from django.urls import path

from campaigns.builder.page import builder, export

urlpatterns = [
    path("builder", builder, name="builder"),
    path("builder/export", export, name="export_design"),
]
