# Builds the three desktop downloads and the web app. To push them to itch.io as well, run it by hand with "Publish"
# ticked, after setting the secret BUTLER_API_KEY and the variable ITCH_GAME (USER/GAME).
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:
    inputs:
      publish:
        description: Publish on itch.io
        type: boolean
        default: false

permissions:
  contents: read

env:
  CROWNHEAD_RELAY: ${{ vars.CROWNHEAD_RELAY }}
  CROWNHEAD_SITE: ${{ vars.CROWNHEAD_SITE }}

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { channel: linux, system: ubuntu-22.04, task: bundle, made: "dist/desktop/*.tar.gz" }
          - { channel: windows, system: windows-latest, task: bundle, made: "dist/desktop/*.zip" }
          - { channel: mac, system: macos-latest, task: bundle, made: "dist/desktop/*.tar.gz" }
          - { channel: html5, system: ubuntu-latest, task: web, made: dist/crownhead-app.zip }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python tools/tasks.py ${{ matrix.task }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.channel }}
          path: ${{ matrix.made }}
          if-no-files-found: error

  publish:
    if: ${{ inputs.publish }}
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
      - name: Push each channel
        env:
          BUTLER_API_KEY: ${{ secrets.BUTLER_API_KEY }}
          GAME: ${{ vars.ITCH_GAME }}
        run: |
          curl --fail --location --output butler.zip https://broth.itch.zone/butler/linux-amd64/LATEST/archive/default
          unzip -q butler.zip -d butler && chmod +x butler/butler
          for channel in linux mac; do
            tar -xzf "$channel"/*.tar.gz -C "$channel"
            butler/butler push "$channel/crownhead" "$GAME:$channel"
          done
          for channel in windows html5; do
            butler/butler push "$channel"/*.zip "$GAME:$channel"
          done
