"""A site is set up for one run, and taken down again."""

import signal
import sys
from contextlib import closing, nullcontext

from benchmarks.faults.disk import small_disk
from benchmarks.faults.options import FaultRunOptions
from benchmarks.faults.results import FaultRunResult
from benchmarks.sites import embedded_site, hosted_site
from tests.support.outbound import ServiceStandIn

SITES = {"hosted": hosted_site, "embedded": embedded_site}
LOG_TAIL = 3000  # characters of each program's log, shown after a fault


def run(options: FaultRunOptions) -> FaultRunResult:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that nothing is left running
    with (
        small_disk() if options.full_disk else nullcontext() as disk,
        SITES[options.form]() as site,
        closing(ServiceStandIn()) as push_service,
    ):
        site.environment["HYBORIA_SEND_TO"] = push_service.origin
        site.adopt()
        from benchmarks.faults.run import FaultRun  # which imports models

        result = FaultRun(site, options, disk, push_service).run()
        if result.faults:
            for name, process in site.processes.items():
                print(f"--- {name}\n{process.output[-LOG_TAIL:]}", file=sys.stderr)
        return result
