"""The certificates that outgoing connections trust."""

import ssl

from bot.support.outbound import trusted_roots


def test_a_python_with_no_certificates_still_trusts_the_usual_roots(monkeypatch):
    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", lambda *_: None)
    assert trusted_roots.__wrapped__().cert_store_stats()["x509_ca"] > 50
