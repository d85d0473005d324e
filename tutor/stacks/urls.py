from django.urls import path

from tutor.stacks import picture_views, views, worksheet_views

PAPER = "assignments/<int:pk>/on-paper/"
urlpatterns = [
    path(PAPER, views.show_paper, name="on-paper"),
    path(f"{PAPER}scans/", views.add_stack, name="add-stack"),
    path(f"{PAPER}clear/", views.clear_up, name="clear-up"),
    path(f"{PAPER}names/", views.match_names, name="names"),
    path(f"{PAPER}blank/", worksheet_views.set_blank, name="set-blank"),
    path(f"{PAPER}boxes/", worksheet_views.draw_boxes, name="draw-boxes"),
    path("leftovers/<int:pk>/", views.show_leftover, name="leftover"),
    path("leftovers/<int:pk>/picture/", picture_views.show_leftover, name="leftover-picture"),
    path("blanks/<int:pk>/", picture_views.show_blank, name="blank"),
    path("cutouts/<int:pk>/", picture_views.show_cutout, name="cutout"),
    path("cutouts/<int:pk>/for-class/", picture_views.let_class_see, name="let-class-see"),
    path("pages/<int:pk>/name/", picture_views.show_name, name="name-box"),
    path("pages/<int:pk>/nameless/", picture_views.show_nameless, name="nameless-page"),
]
