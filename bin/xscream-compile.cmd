@echo off
rem Runs the compiler on Windows: that of a distribution, or the one that "mvn package" has built in a checkout.
setlocal
set "JAR=%~dp0..\lib\xscream-compiler.jar"
set "OPTIONS=%~dp0..\lib\jvm.options"
if exist "%JAR%" goto find_java
set "JAR=%~dp0..\compiler\target\xscream-compiler.jar"
set "OPTIONS=%~dp0..\compiler\src\startup\jvm.options"
if exist "%JAR%" goto find_java
echo xscream-compile: error: the compiler is not built; run "mvn package" in the checkout 1>&2
exit /b 2

:find_java
if not defined JAVA_HOME goto search_path
rem Quotes are often typed as part of the variable.
set "JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%JAVA%" goto run

:search_path
set "JAVA="
for %%P in (java.exe) do set "JAVA=%%~$PATH:P"
if defined JAVA goto run
echo xscream-compile: error: Java 17 or later is needed; install one, or set JAVA_HOME 1>&2
exit /b 2

:run
"%JAVA%" "@%OPTIONS%" %XSCREAM_JAVA_OPTIONS% -jar "%JAR%" %*
exit /b %ERRORLEVEL%
