# Bundles web/ into one script and one style sheet. Its packages are installed in the build folder,
# without the linters and test tools, so that building needs no more than it uses.

set(web_source ${PROJECT_SOURCE_DIR}/web)
set(CERA_WEB_DIR ${PROJECT_BINARY_DIR}/web)
file(MAKE_DIRECTORY ${CERA_WEB_DIR})
file(GLOB_RECURSE web_files CONFIGURE_DEPENDS ${web_source}/src/*)

add_custom_command(
  OUTPUT ${CERA_WEB_DIR}/packages.stamp
  COMMAND ${CMAKE_COMMAND} -E copy ${web_source}/package.json ${web_source}/package-lock.json .
  COMMAND ${NPM} ci --omit=dev --no-audit --no-fund --loglevel=error
  COMMAND sh -c "tail -n +1 node_modules/*/LICENSE* node_modules/@observablehq/*/LICENSE* > web-licences.txt"
  COMMAND ${CMAKE_COMMAND} -E touch packages.stamp
  DEPENDS ${web_source}/package.json ${web_source}/package-lock.json
  WORKING_DIRECTORY ${CERA_WEB_DIR}
  COMMENT "Installing the report's packages with npm"
  VERBATIM)

add_custom_command(
  OUTPUT ${CERA_WEB_DIR}/main.js ${CERA_WEB_DIR}/main.css
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${CERA_WEB_DIR}/node_modules
          node_modules/.bin/esbuild ${web_source}/src/main.tsx --bundle --minify --target=es2020
          --log-level=warning --outdir=.
  DEPENDS ${CERA_WEB_DIR}/packages.stamp ${web_files} ${web_source}/tsconfig.json
  WORKING_DIRECTORY ${CERA_WEB_DIR}
  COMMENT "Bundling the report's page"
  VERBATIM)

add_custom_target(cera_web DEPENDS ${CERA_WEB_DIR}/main.js ${CERA_WEB_DIR}/main.css)
