"""What a player may be called."""

from django.core.validators import MaxLengthValidator, RegexValidator

GUEST_PREFIX = "guest-"

VALIDATORS = [
    RegexValidator(r"^[\w.-]+\Z", "Use only letters, digits and . _ - with no spaces."),
    MaxLengthValidator(30, "Use at most 30 characters."),
    RegexValidator(
        f"(?i)^{GUEST_PREFIX}",
        f"Names that begin “{GUEST_PREFIX}” are for guests. Choose another.",
        inverse_match=True,
    ),
]
