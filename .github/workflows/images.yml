name: Images

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  stack:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - name: Make room for the compilers
        run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet
      - run: docker/prepare-host
      - name: Build the images, start them, and run a class in the browser
        run: npm run test:stack

  publish:
    if: github.ref_type == 'tag'
    needs: stack
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Make room for the compilers
        run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet
      # The variable REGISTRY is the host to publish to. GitHub's own needs no user or token besides.
      - name: Build and push
        env:
          REGISTRY: ${{ vars.REGISTRY }}
          REGISTRY_USER: ${{ vars.REGISTRY_USER || github.actor }}
          REGISTRY_TOKEN: ${{ secrets.REGISTRY_TOKEN || github.token }}
        run: |
          docker login "$REGISTRY" --username "$REGISTRY_USER" --password-stdin <<<"$REGISTRY_TOKEN"
          export HOTPATH_IMAGE="$REGISTRY/${GITHUB_REPOSITORY,,}" HOTPATH_TAG="$GITHUB_REF_NAME"
          docker compose --profile https build
          docker compose --profile https push
