from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView, PasswordChangeView, PasswordResetConfirmView
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.crypto import constant_time_compare
from django_htmx.http import HttpResponseClientRefresh

from tutor.accounts.forms import ChangePasswordForm, FirstAccountForm, SetPasswordForm, SignInForm
from tutor.accounts.links import welcome_key
from tutor.accounts.models import Teacher
from tutor.pages import bound

_BY_PASSWORD = "django.contrib.auth.backends.ModelBackend"
_login_view = LoginView.as_view(
    template_name="accounts/sign_in.html", authentication_form=SignInForm
)


class SetPassword(PasswordResetConfirmView):
    """Where an invitation or a reset leads."""

    template_name = "accounts/set_password.html"
    form_class = SetPasswordForm
    post_reset_login, post_reset_login_backend = True, _BY_PASSWORD
    success_url = reverse_lazy("home")


class ChangePassword(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/change_password.html"
    form_class = ChangePasswordForm
    success_url = reverse_lazy("home")
    success_message = "Your password is changed."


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
    if not constant_time_compare(request.GET.get("key", ""), welcome_key()):
        return render(request, "accounts/needs_key.html", status=403)
    form = bound(FirstAccountForm, request)
    if not form.is_valid():
        return render(request, "accounts/welcome.html", {"form": form})
    try:
        with transaction.atomic():
            teacher = form.save()
    except IntegrityError:
        return redirect("sign-in")
    login(request, teacher, _BY_PASSWORD)
    return redirect("home")
