"""Ctrl-C never leaves a lock held, on any version of Python."""

import pytest
from helpers import script

CTRL_C_AS_THE_LOCK_IS_TAKEN = """
    import _thread, signal, threading, time
    from fastcards._core.backend.lock import Lock

    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    lock, held = Lock(), threading.Event()

    def hold_and_press_ctrl_c():
        with lock:
            held.set()
            time.sleep(0.2)  # for the main thread to begin its wait
            _thread.interrupt_main()

    try:
        threading.Thread(target=hold_and_press_ctrl_c).start()
        held.wait()
        with lock:
            time.sleep(0)
    except KeyboardInterrupt:
        other = threading.Thread(target=lambda: print(lock.acquire(timeout=5)))
        other.start()
        other.join()
"""


@pytest.mark.once
def test_another_thread_can_take_the_lock_after_ctrl_c():
    """Seen to fail on Python 3.14 with a plain RLock."""
    assert script(CTRL_C_AS_THE_LOCK_IS_TAKEN).stdout == "True\n"
