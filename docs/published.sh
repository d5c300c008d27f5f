#!/usr/bin/env bash
# Repeats the published experiments that published.md describes, and leaves a table and a page of
# each in the folder that is given. `make published` runs it with the programs on the PATH.
set -euo pipefail
mkdir -p "$1" && cd "$1"
count=${COUNT:-100000} seed=${SEED:-0}
few=$(((count + 49) / 50))
# A file that states its goal gets no note about it.
goal='# puzzle-3x3 goal=blank-last'

cases() { gen "$@" --seed "$seed"; }
run() { "$@" --seed "$seed" --time >> records.jsonl; }
conclude() {
    local name=$1 title=$2
    shift 2
    printf '\n=== %s ===\n\n' "$title"
    report "$@" records.jsonl | tee "$name.txt"
    report "$@" --format html records.jsonl > "$name.html"
    rm records.jsonl
}

rm -f records.jsonl
cases queens --count "$count" > queens
(echo "$goal" && cases puzzle --count "$count") > puzzles
(echo "$goal" && cases puzzle --count "$count" --walk 0..49) > scrambled

run hill --ties first queens puzzles
run restart --ties first queens
run restart --ties first --from goal --walk 67 puzzles
run anneal --propose best --start-temp 50 --factor 0.8 --hold 300 --end-temp 1e-9 queens
run hill --variant tabu --tenure 0 --ties first --max-steps 20 queens
run anneal --propose ordered --start-temp 10 --factor 0.8 --hold 300 --end-temp 1e-9 puzzles
conclude 2015 'The 2015 comparison'

for variant in steepest first-choice; do
    run hill --variant $variant queens
    run hill --variant $variant --heuristic blend scrambled
done
conclude coursework-climbs 'The coursework: the two climbs'

for n in 100 1000 10000 100000; do
    for variant in steepest first-choice; do
        cases queens --count $n | run hill --variant $variant --label "$n cases"
        cases puzzle --count $n --walk 0..49 | run hill --variant $variant --heuristic blend --label "$n cases"
    done
done
conclude coursework-cases 'The coursework: the number of cases' --by input

for restarts in 0 1 2 3 5 7 10 20; do
    run restart --variant first-choice --restarts $restarts queens
done
conclude coursework-restarts 'The coursework: the number of restarts'

for start in 10 100 1000 10000 100000; do
    linear=(anneal --start-temp $start --decrement 1 --hold 1 --end-temp 1)
    run "${linear[@]}" <(head -n $few queens) --label queens
    run "${linear[@]}" <(head -n $((1 + few)) scrambled) --label scrambled --heuristic blend
done
conclude coursework-temperature "The coursework: the start temperature (only $few cases, as the hot runs are long)"

for limit in 10 50 200 500; do
    for variant in steepest first-choice; do
        cases puzzle --count "$count" --walk 0..$((limit - 1)) |
            run hill --variant $variant --heuristic blend --label "under $limit moves"
    done
done
conclude coursework-scramble 'The coursework: the limit on the scramble' --by input

run hill queens
run hill --sideways 100 queens
run restart queens
run restart --sideways 100 queens
climbs=$(grep -F '"restart --from random"' records.jsonl | grep -o '"restarts":[0-9]*' |
    awk -F: '{ sum += $2 + 1 } END { printf "%.2f", sum / NR }')
cases queens --size 3000000 --count 1 --method greedy | run hill --variant min-conflicts
conclude textbook "The textbook (one case of three million queens; plain restarts take $climbs climbs)"

printf '\nThe tables and their plots are in %s\n' "$PWD"
