#!/bin/sh
printf "I AM jane\n\nOK\n\n"
cat >/dev/null
