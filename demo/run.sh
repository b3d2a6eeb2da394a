#!/bin/sh
# Builds a small Java repository in a temporary folder and commits to it through the real hook.
# `make demo` runs this with satdgate and pre-commit on the PATH.
set -eu

demo=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Keep the user's own git settings, hooks and pre-commit cache out of it.
unset $(git rev-parse --local-env-vars)
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 PRE_COMMIT_HOME="$scratch/pre-commit"

step() { printf '\n== %s\n' "$1"; }
show() { printf '$ %s\n' "$1" && eval "$1" 2>&1; }
edit() { git apply "$demo/$1.patch" && grep -E '^[+-]( |$)' "$demo/$1.patch"; }

mkdir -p "$scratch/shop/src/main/java/shop"
cd "$scratch/shop"
cp "$demo/Cart.java" src/main/java/shop/
git -c init.defaultBranch=main init --quiet
git config user.name Demo
git config user.email demo@example.com

step "Set up the gate in a small Java repository"
show 'satdgate init --repo local'
git add . && git commit --quiet --message "Add the cart"
show 'pre-commit install'

step "A FIXME with no ticket is blocked"
edit add-coupons
if show 'git commit -am "Accept coupons"'; then
    echo "The commit should have been blocked." >&2
    exit 1
fi

step "With a ticket it passes"
edit name-a-ticket
show 'git commit -am "Accept coupons"'

step "Paying the debt is noticed"
edit pay-the-debt
show 'git commit -am "Never charge less than nothing"'

step "Code that is harder to read draws a warning, and passes"
edit nest-the-total
show 'git commit -am "Skip free and returned items"'
