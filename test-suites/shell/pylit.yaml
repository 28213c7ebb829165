name: shell
suffixes: [.test]
# Programs that every system has.
substitutions:
  "%{words}": "%python -IS %S/Inputs/programs.py words"
  "%{both}": "%python -IS %S/Inputs/programs.py both"
  "%{copy}": "%python -IS %S/Inputs/programs.py copy"
  "%{head}": "%python -IS %S/Inputs/programs.py head"
  "%{seq}": "%python -IS %S/Inputs/programs.py seq"
  "%{exit}": "%python -IS %S/Inputs/programs.py exit"
  "%{run}": "%python -IS %S/Inputs/programs.py run"
  "%{variables}": "%python -IS %S/Inputs/programs.py variables"
