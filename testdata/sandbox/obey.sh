#!/bin/sh
# Shakes hands, and then runs its argument as shell code in place of each move.
while read -r line; do
	case $line in
	HELLO) printf 'I AM shell\n\n' ;;
	YOU*) printf 'OK\n\n' ;;
	TRON) eval "$1" ;;
	esac
done
