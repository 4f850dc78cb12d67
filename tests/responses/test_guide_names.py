"""Every HTCondor name and manual section in a guide exists where it is offered."""

import re
from textwrap import indent

from condor_triage.corpus.knowledge.guide import RecipePart
from condor_triage.corpus.knowledge.guides import load_guides
from condor_triage.corpus.knowledge.versions import ANY_VERSION, VersionRange
from tests.manual import broken_links

from .advice_names import offered_names
from .release_names import RELEASES

GUIDES = load_guides()
SUPPORTED = [release for release in RELEASES if release >= (23, 0)]
NOT_IN_TABLE = re.compile(
    # Made up for an example, or other software's.
    r"HasData|HasMatlab|NodeHealthy|Progress|Experiment|group_\w+|my_mpi_program|condor_vg|http_proxy|AlmaLinux9|n"
    r"|DISK_EXCEEDED|WORK_HOURS"
    # Settings with a part that the site chooses.
    r"|MATLAB_LIMIT|DOCKER_VOLUME_DIR_DATA|MACHINE_RESOURCE_FPG|STARTD_CRON_HEALTH_\w+|MachineAttrMachine\d"
    r"|OFFLINE_MACHINE_RESOURCE_GP"
    # In 23.0's manual, but of kinds that the table doesn't collect.
    r"|ALL_NODES|NODE_STATUS_FILE|Cluster|BATCH_NAME|AssignAccountingGroup|DedicatedScheduler|FLOCK_TO|FLOCK_FROM"
    r"|GPU_DISCOVERY_EXTRA|GlobalMemoryMb|AvailableGPUs|classad_eval|condor_pool"
    r"|get_htcondor|GET_HTCONDOR_PASSWORD|execute|no-dry-run"
    r"|PRE_SKIP|ON_SUCCESS|from_dag|SUBMIT_TIME|YEAR|MONTH|DAY"
    # Macros of DAG scripts, offered since 23.9.
    r"|DONE_COUNT|NODE_COUNT"
)


def missing_names(guide):
    texts = [(guide.answer, ANY_VERSION), (guide.trap, ANY_VERSION)]
    texts += [(note.text, note.versions) for note in guide.version_notes]
    # A script's words are mostly its own language's. The lab runs the scripts.
    parts = (part for part in guide.recipe if part.kind not in ("python", "script"))
    texts += [(f"{part.say}\n\n{indent(part.text, '    ')}", part.versions) for part in parts]
    return {
        str(name)
        for text, versions in texts
        for name, readings in offered_names(text, [release for release in SUPPORTED if release in versions])
        if not NOT_IN_TABLE.fullmatch(name.text) and not any(set(offered) <= name.releases() for offered in readings)
    }


def test_every_name_exists_in_the_releases_it_is_offered_for():
    assert {guide.id: missing for guide in GUIDES.values() if (missing := missing_names(guide))} == {}


def test_a_recipe_that_a_release_lacks_needs_a_bound():
    part = RecipePart("submit", "retry_request_memory = 4GB")
    assert missing_names(GUIDES["policy.retry"]._replace(recipe=(part,))) == {"retry_request_memory"}
    bounded = part._replace(versions=VersionRange.parse(">=25.2"))
    assert not missing_names(GUIDES["policy.retry"]._replace(recipe=(bounded,)))


def test_every_link_is_to_a_real_page():
    sections = {section for guide in GUIDES.values() for section in guide.manual}
    assert broken_links(sections) == set()
