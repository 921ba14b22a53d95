package xscream;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Packages depend one way, and each library stays behind one package. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("xscream");

  /** A package may use those of its own layer and of the layers below. */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("xscream.cli.."),
          List.of("xscream"),
          List.of("xscream.emit..", "xscream.image.."),
          List.of("xscream.plan.."),
          List.of("xscream.tables.."),
          List.of("xscream.binding.."),
          List.of("xscream.xsd..", "xscream.content..", "xscream.xpath.."),
          List.of("xscream.identity..", "xscream.value..", "xscream.regex.."),
          List.of("xscream.schema.."));

  private static String[] packages(int from, int to) {
    return LAYERS.subList(from, to).stream().flatMap(List::stream).toArray(String[]::new);
  }

  private static void assertOnlyUsedBy(String used, String... users) {
    noClasses()
        .that()
        .resideOutsideOfPackages(users)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(used)
        .check(CLASSES);
  }

  @Test
  void everyPackageHasItsLayer() {
    ArchRuleDefinition.classes()
        .should()
        .resideInAnyPackage(packages(0, LAYERS.size()))
        .check(CLASSES);
  }

  @Test
  void noLayerUsesOneAbove() {
    for (int layer = 1; layer < LAYERS.size(); layer++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(layer, LAYERS.size()))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(0, layer))
          .check(CLASSES);
    }
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("xscream.(*)..").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void readerStaysApartFromLaterPhases() {
    assertOnlyUsedBy("xscream.xsd..", "xscream", "xscream.xsd..");
    noClasses()
        .that()
        .resideInAPackage("xscream.xsd..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("xscream.content..")
        .allowEmptyShould(true)
        .check(CLASSES);
  }

  @Test
  void librariesStayBehindTheirPackages() {
    assertOnlyUsedBy("org.apache.xerces..", "xscream.xsd..");
    assertOnlyUsedBy("org.xmlresolver..", "xscream.xsd..");
    assertOnlyUsedBy("org.stringtemplate..", "xscream.emit..");
    assertOnlyUsedBy("picocli..", "xscream.cli..");
  }
}
