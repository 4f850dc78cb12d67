"""Pools with no startd or no negotiator."""

from ...lab import USER, Configure, JobDone, Log, Logged, Run, Scenario, Submit, View
from .common import QUEUE, SLOTS, analysis

SCENARIOS = [
    Scenario(
        name="no-startd-listed",
        cause="match.no-slots",
        root="unlisted",
        hosts={"ep": "MASTER"},
        fault=[Submit()],
        symptom=Logged("cm", "NegotiatorLog", "1 submitter, 0 startd"),
        views=[QUEUE, SLOTS, analysis(), Log("cm", "NegotiatorLog", telling=True)],
        fix=[Configure("ep", "use ROLE : Execute"), Run("ep", "condor_reconfig")],
        recovered=JobDone(),
    ),
    Scenario(
        name="no-negotiator-listed",
        cause="match.negotiator-down",
        root="unlisted",
        hosts={"cm": "COLLECTOR"},
        fault=[Submit()],
        symptom=Logged("ap", "SchedLog", "Failed to send RESCHEDULE"),
        views=[
            QUEUE,
            analysis(telling=False),
            View(USER, "condor_userprio", telling=True),
            Log("ap", "SchedLog", around="RESCHEDULE", lines=10, telling=True),
            View("cm", "ps -ef | grep condor_"),
        ],
        fix=[Configure("cm", "DAEMON_LIST = $(DAEMON_LIST) NEGOTIATOR"), Run("cm", "condor_reconfig")],
        recovered=JobDone(),
    ),
]
