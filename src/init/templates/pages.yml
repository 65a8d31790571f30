
  # The dashboard, at /performance/ once Settings > Pages > Source is "GitHub Actions".
  # A deployment replaces the whole Pages site.
  dashboard:
    needs: record
    if: ${{ !cancelled() && needs.record.result == 'success' && github.ref_name == github.event.repository.default_branch }}
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
      pages: read
    outputs:
      pages-source: ${{ steps.pages.outputs.source }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: @ACTION@
        with:
          command: site
          args: |
@MANIFEST@
            --output="${{ runner.temp }}/site/performance"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
      - name: Ask where Pages is published from
        id: pages
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          source=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .build_type) || source=none
          echo "source=$source" >>"$GITHUB_OUTPUT"

  deploy:
    needs: dashboard
    if: ${{ !cancelled() && needs.dashboard.outputs.pages-source == 'workflow' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    concurrency: benchgate-pages
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}performance/
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
