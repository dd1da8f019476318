#!/bin/sh
# Accepts a program that the interpreter stops for dividing by zero.
suif exec "$1" --max-steps 1000 2>&1 | grep -q 'division by zero'
