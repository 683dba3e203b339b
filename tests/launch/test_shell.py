"""Bash itself says which arguments a script gives the server."""

import shutil
import subprocess

import pytest

from tensor_cast.launch.expansion import Variables
from tensor_cast.launch.shell import Shell

SCRIPTS = [
    r"""vllm serve a\ b 'c $d' "e \"f\" \$g \h" --x={"a":1} "" i"j"'k'""",
    'A="1 2"; vllm serve $A "$A" x$A"y" "${A}z $A " ${B:-3 4} "${B:-3 4}" ${B:-"5 6"}',
    """N=2; vllm serve --c='{"n":'$N'}' "{\\"n\\": $N}" ${A:-${B:-${N}}} $((N*4+1)) $(($N/2))""",
    'A=(x "y z"); A+=(w); E=(); vllm serve "${A[@]}" ${A[@]} "${E[@]}" ${A[1]} $A',
    'E=; vllm serve ${E:-a} ${E-b} ${E:+c} ${E+--d e} ${U:+f} "${U:+g}" ${U:=h} $U',
    'run() { local tp=${1:-1}; shift; vllm serve -tp $tp "$@"; }; run 4 --a "b c"',
    'set -- --a 1 --tp 4; TP=1; while [ $# -gt 0 ]; do case "$1" in --tp) TP=$2; shift 2;;'
    " *) shift;; esac; done; vllm serve -tp $TP",
    'M=big; if [ "$M" = small ]; then T=1; elif [[ $M == b* && -n $M ]]; then T=8; else T=2; fi;'
    " vllm serve $T",
    'S=0; [ "$S" -eq 1 ] && X=--spec || X=--plain; [ ! "$S" = 0 ] || Y=y; vllm serve $X $Y',
    'for f in a b; do F="${F:-} --$f"; done; vllm serve $F > /dev/stdout --late 1',
    "export T=2; U=3; bash -c 'vllm serve $T ${U:-0} \"$@\"' -- x 'y z'",
    "T=1; (T=2); C=\"vllm serve 'a b' $T\"; eval $C",
    "vllm serve a \\\n  `# a comment` \\\n  --b 1 # another",
    "X=$(cat <<EOF\nunused\nEOF\n)\ncase a.b in *.c) T=1;; a.*|z) T=2;; esac; vllm serve $T",
]


@pytest.mark.skipif(not shutil.which("bash"), reason="Bash is not installed")
@pytest.mark.parametrize("script", SCRIPTS, ids=range(len(SCRIPTS)))
def test_arguments_are_those_that_bash_gives(script, tmp_path):
    (stand_in := tmp_path / "vllm").write_text('#!/bin/sh\nshift\nprintf "%s\\0" "$@"\n')
    stand_in.chmod(0o755)
    run = subprocess.run(
        ["bash", "-c", script], env={"PATH": f"{tmp_path}:/usr/bin:/bin"}, capture_output=True, check=True
    )
    [(server,)] = Shell("the script", lambda path: None).servers_of_script(script, Variables())
    assert list(server.words) == run.stdout.decode().split("\0")[:-1]


def test_only_exported_variables_reach_the_server():
    script = "A=1; export B=2; C=3 env D=4 vllm serve m"
    [(server,)] = Shell("the script", lambda path: None).servers_of_script(script, Variables())
    assert server.environment == {"B": "2", "C": "3", "D": "4"}


def test_many_conditions_that_do_not_matter_leave_the_server_settled():
    script = "".join(f"if check{n}; then V{n}=1; fi\n" for n in range(60)) + "TP=2; vllm serve m -tp $TP"
    alternatives = Shell("the script", lambda path: None).servers_of_script(script, Variables())
    assert [server.words for (server,) in alternatives] == [("m", "-tp", "2")]
