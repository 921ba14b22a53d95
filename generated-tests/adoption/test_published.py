"""Schemas as web services and other countries publish them, from the file to the data."""

import json
import subprocess
import time

from adoption.shell import Shell

XS = 'xmlns:xs="http://www.w3.org/2001/XMLSchema"'
NAMESPACES = f"""{XS} xmlns:enc="http://schemas.xmlsoap.org/soap/encoding/" xmlns:a="urn:a" xmlns:b="urn:b"
  xmlns:w="http://schemas.xmlsoap.org/wsdl/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" """

SERVICE = f"""<w:definitions {NAMESPACES}><w:types>
<xs:schema targetNamespace="urn:a">
  <xs:import namespace="http://schemas.xmlsoap.org/wsdl/" schemaLocation="urn:example:wsdl"/>
  <xs:element name="reply"><xs:complexType><xs:sequence>
    <xs:element name="name" type="enc:string"/>
    <xs:element name="numbers" type="b:Numbers"/>
    <xs:element name="table"><xs:complexType>
      <xs:sequence><xs:element ref="xs:schema"/><xs:any/></xs:sequence>
    </xs:complexType></xs:element>
  </xs:sequence></xs:complexType></xs:element>
</xs:schema>
<xs:schema targetNamespace="urn:b">
  <xs:import namespace="http://schemas.xmlsoap.org/soap/encoding/" schemaLocation="urn:example:encoding"/>
  <xs:complexType name="Numbers"><xs:complexContent><xs:restriction base="enc:Array">
    <xs:attribute ref="enc:arrayType" w:arrayType="xs:int[]"/>
  </xs:restriction></xs:complexContent></xs:complexType>
</xs:schema>
</w:types></w:definitions>"""

REPLY = f"""<a:reply {NAMESPACES}><name id="n">Ann</name>
<numbers enc:arrayType="xs:int[2]"><item xsi:type="xs:int">41</item><enc:int>42</enc:int></numbers>
<table><xs:schema id="Set"><xs:element name="Set"/></xs:schema><diffgram><row>cell</row></diffgram></table>
</a:reply>"""

BOOK = f"""<xs:schema {XS}><xs:element name="Книга"><xs:complexType>
  <xs:sequence><xs:element name="ГодВыпуска" type="xs:int"/><xs:element name="名前" type="xs:string"/></xs:sequence>
  <xs:attribute name="größe"><xs:simpleType><xs:restriction base="xs:string">
    <xs:enumeration value="groß"/><xs:enumeration value="5 €"/>
  </xs:restriction></xs:simpleType></xs:attribute>
</xs:complexType></xs:element></xs:schema>"""

READER = """#include "book.h"
int main(void) {
  xs_parser *parser = xs_parser_new(&book_schema, NULL);
  if (xs_parse_file(parser, "book.xml")) return 1;
  const book_Книга *book = book_as_Книга(xs_root(parser));
  return book->год_выпуска != 1869 || book->имя.size != 1 || book->größe != book_Книга_Größe_groß;
}
"""


def test_encoded_arrays_and_data_sets_are_read(shell: Shell) -> None:
    shell.write("service.wsdl", SERVICE)
    shell.write("reply.xml", REPLY)
    warnings = shell.run("xscream-compile service.wsdl --main -o out && cc out/*.c -o check -lm -pthread")
    assert "uses 'urn:b' without an xs:import" in warnings
    assert "DataSet" in warnings
    data = json.dumps(json.loads(shell.run("./check --json reply.xml")))
    assert all(value in data for value in ('"Ann"', " 41", " 42", '"cell"'))
    assert "xs:int" in shell.run("sed s/42/many/ reply.xml | ./check -", status=1)


def test_unicode_names_compile_as_c_and_cpp(shell: Shell) -> None:
    shell.write("book.xsd", BOOK)
    shell.write("book.xml", '<Книга größe="groß"><ГодВыпуска>1869</ГодВыпуска><名前>x</名前></Книга>')
    shell.write("names", "book_Книга.名前 = имя\n")
    shell.write("main.c", READER)
    shell.run("xscream-compile book.xsd --unicode-names --names names -o out")
    shell.run("cc -Iout main.c out/*.c -o main -lm -pthread && ./main")
    for compiler in ("gcc -std=c11", "clang -std=c11", "g++ -x c++ -std=c++17"):
        shell.run(f"{compiler} -Wall -Wextra -Wpedantic -Werror -fsyntax-only -Iout main.c")


def test_a_signal_leaves_all_files_old_or_all_new(shell: Shell) -> None:
    shell.write("book.xsd", BOOK)
    shell.run("xscream-compile book.xsd -o new && cp -r new out && for f in out/*.[ch]; do echo >>$f; done")
    header = shell.directory / "out" / "book.h"
    old = header.stat().st_size
    command = ["xscream-compile", "book.xsd", "-o", "out"]
    with subprocess.Popen(command, cwd=shell.directory, env=shell.variables) as compiler:
        while compiler.poll() is None and header.stat().st_size == old:
            time.sleep(0.0005)
        compiler.terminate()
    shell.run("diff -r new out")
