"""The background work of a site with no Celery: running turns, mail, push and chat."""

from threading import Event, Thread

from hyboria.deliveries import deliver_until
from hyboria.mail.schedule import make_rounds_until
from turns.sweep import Dispatch, run_dispatched, run_forever


def work_until(
    stop: Event, run_shared: Dispatch = run_dispatched, run_solo: Dispatch = run_dispatched
) -> None:
    mail = Thread(target=make_rounds_until, args=[stop], name="mail", daemon=True)
    posts = Thread(target=deliver_until, args=[stop], name="deliveries", daemon=True)
    mail.start()
    posts.start()
    run_forever(stop, run_shared, run_solo)
    mail.join()
    posts.join()
