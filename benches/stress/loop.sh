# The loop that a contestant writes. Its arguments are a number of seeds, and the program's command.
seeds=$1
shift
for seed in $(seq "$seeds"); do
    ./generator "$seed" >input
    "$@" <input >expected
    "$@" <input >actual
    cmp expected actual || exit
done
