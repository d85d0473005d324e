from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRefresh

from tutor.accounts.forms import FirstAccountForm, SignInForm
from tutor.accounts.models import Teacher
from tutor.pages import bound

_login_view = LoginView.as_view(
    template_name="accounts/sign_in.html", authentication_form=SignInForm
)


@login_not_required
def sign_in(request: HttpRequest) -> HttpResponseBase:
    # A page that polls after its session has ended must not swap this form into itself.
    if request.headers.get("HX-Request"):
        return HttpResponseClientRefresh()
    return _login_view(request) if Teacher.objects.exists() else redirect("welcome")


@login_not_required
def welcome(request: HttpRequest) -> HttpResponse:
    """Make the first account. Once there is one, this page is closed."""
    if Teacher.objects.exists():
        return redirect("sign-in")
    form = bound(FirstAccountForm, request)
    if not form.is_valid():
        return render(request, "accounts/welcome.html", {"form": form})
    try:
        with transaction.atomic():
            teacher = form.save()
    except IntegrityError:
        return redirect("sign-in")
    login(request, teacher)
    return redirect("home")
