#!/bin/sh
# Plays Connect Four in one column, whether or not it is full. The stored tournament
# beside this file holds its hash, so it must not change.
while read -r line; do
	case $line in
	HELLO) printf 'I AM column\n\n' ;;
	'YOU ARE '*) printf 'OK\n\n' ;;
	BOARD) printf 'MOVE %s\n\n' "$1" ;;
	esac
done
