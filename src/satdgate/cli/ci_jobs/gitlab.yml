# If your build job has `rules`, give this job the same. A pipeline that holds the gate alone
# would pass, and could let a failing build merge.
satdgate:
  stage: test # or another of your stages
  needs: []
  image: python:3.14
  inherit:
    default: [tags]
  script:
    - pip install --quiet %requirement
    # A merge request's widget would show the findings of its target branch as fixed, so those branches report none.
    - |
      echo '[]' > satdgate-quality.json
      if [ "$CI_COMMIT_BRANCH" = "$CI_DEFAULT_BRANCH" ] || [ "$CI_COMMIT_REF_PROTECTED" = true ]; then
        satdgate check --ci --report junit=satdgate-junit.xml
      else
        satdgate check --ci --report junit=satdgate-junit.xml --report gitlab=satdgate-quality.json
      fi
  artifacts:
    when: always
    reports:
      junit: satdgate-junit.xml
      codequality: satdgate-quality.json
