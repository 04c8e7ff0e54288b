#!/bin/sh
# Always moves one way. With a second argument it crashes, with a secret, when it is first asked to.
while read -r word rest; do
	case $word in
	HELLO) printf 'I AM down\n\n' ;;
	YOU) printf 'OK\n\n' ;;
	TRON)
		if [ -n "$2" ]; then echo "private: $2-secret" >&2; exit 3; fi
		printf 'MOVE %s\n\n' "$1" ;;
	esac
done
