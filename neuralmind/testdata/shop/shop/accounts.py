import hashlib


def verify_password(user, password):
    """Check the user's password at login."""
    return hashlib.sha256(password.encode()).hexdigest() == user.password_hash
